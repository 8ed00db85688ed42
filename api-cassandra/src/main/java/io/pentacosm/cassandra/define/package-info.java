/** CREATE, ALTER and DROP. Each call blocks until the catalog has changed. */
@NullMarked
package io.pentacosm.cassandra.define;

import org.jspecify.annotations.NullMarked;

/** Reads and writes rows in core's containers. */
@NullMarked
package io.pentacosm.cassandra.storage;

import org.jspecify.annotations.NullMarked;

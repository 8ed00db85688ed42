/** The protocol's errors, and the one place where core's errors become them. */
@NullMarked
package io.pentacosm.cassandra.error;

import org.jspecify.annotations.NullMarked;

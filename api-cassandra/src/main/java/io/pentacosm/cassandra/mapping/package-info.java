/** Rows to items and back, for tables that CQL made and for containers that other APIs made. */
@NullMarked
package io.pentacosm.cassandra.mapping;

import org.jspecify.annotations.NullMarked;

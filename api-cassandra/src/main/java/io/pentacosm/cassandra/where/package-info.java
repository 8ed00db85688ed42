/** WHERE clauses: Cassandra's rules on them, and the partitions, slices and filters that they come to. */
@NullMarked
package io.pentacosm.cassandra.where;

import org.jspecify.annotations.NullMarked;

/** Rows as Cassandra models them: cells with write times and expiries, and the deletions that hide them. */
@NullMarked
package io.pentacosm.cassandra.row;

import org.jspecify.annotations.NullMarked;

/** Keyspaces, tables, columns and indexes as CQL sees them, and the form in which the catalog stores them. */
@NullMarked
package io.pentacosm.cassandra.schema;

import org.jspecify.annotations.NullMarked;

/** The account's definitions as CQL sees them: look-ups, the system tables, DESCRIBE and schema events. */
@NullMarked
package io.pentacosm.cassandra.catalog;

import org.jspecify.annotations.NullMarked;

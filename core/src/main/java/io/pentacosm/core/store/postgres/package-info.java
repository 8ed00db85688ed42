/** The store on PostgreSQL, or on Citus, which any number of servers can share. */
@NullMarked
package io.pentacosm.core.store.postgres;

import org.jspecify.annotations.NullMarked;

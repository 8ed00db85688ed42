package io.pentacosm.core.peers;

import io.pentacosm.core.catalog.Catalog;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.throughput.Limiter;

/** This server's standing among those that share its store. */
public interface Peers extends AutoCloseable {
    /** Where nobody else can open the store, this server does everything and waits for no one. */
    static Peers join(Store store, Catalog catalog, Limiter limiter) {
        return store.isShared() ? new Heartbeat(store, catalog, limiter) : new Peers() {};
    }

    /** Whether this server holds the lease on background work. */
    default boolean leads() {
        return true;
    }

    /** Whether the store has lately taken this server's writes. */
    default boolean isInTouch() {
        return true;
    }

    /** Blocks until every live server has this version of the catalog, so that a client may go to any of them next. */
    default void awaitCatalog(long version) {}

    @Override
    default void close() {}
}

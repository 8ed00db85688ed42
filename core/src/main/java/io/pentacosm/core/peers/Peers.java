package io.pentacosm.core.peers;

import io.pentacosm.core.catalog.Catalog;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.throughput.Limiter;

/** This server's standing among those that share its store. */
public interface Peers extends AutoCloseable {
    /** Where nobody else can open the store, this server does everything and waits for no one. */
    static Peers join(Store store, Catalog catalog, Limiter limiter) {
        return store.isShared() ? new Heartbeat(store, catalog, limiter) : new Peers() {};
    }

    /** The answer where this server's catalog cannot be trusted. */
    static CoreException outOfTouch() {
        return new CoreException(
                CoreException.Kind.UNAVAILABLE, "This server has been out of touch with its store. Try again.");
    }

    /** Whether this server holds the lease on background work. */
    default boolean leads() {
        return true;
    }

    /** Whether the store has lately taken this server's writes. */
    default boolean isInTouch() {
        return true;
    }

    /** Whether no edit of the catalog can have been acknowledged without this server. Never blocks. */
    default boolean isOnRoster() {
        return true;
    }

    /**
     * Fails as {@code UNAVAILABLE} if this server has been off the roster and missed an edit, since the caller may then
     * have found the wrong container under its name.
     *
     * @param mayBlock if false, throws {@link WouldBlock} rather than ask the store
     */
    default void requireCurrentCatalog(boolean mayBlock) {}

    /** Blocks until every live server has this version of the catalog, so that a client may go to any of them next. */
    default void awaitCatalog(long version) {}

    @Override
    default void close() {}
}

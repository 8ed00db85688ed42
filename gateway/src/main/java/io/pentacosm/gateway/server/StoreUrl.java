package io.pentacosm.gateway.server;

import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreOpenException;
import io.pentacosm.core.store.postgres.PostgresStore;
import io.pentacosm.core.store.postgres.PostgresUrl;

/** Where a shared store is. It prints without its credentials. */
public final class StoreUrl {
    public static final int DEFAULT_SHARDS = 8;
    public static final int MAX_SHARDS = 1024;

    private final PostgresUrl url;

    /** Throws {@link StartException} if the text is no store's URL. */
    public StoreUrl(String text) {
        try {
            url = PostgresUrl.parse(text);
        } catch (StoreOpenException e) {
            throw new StartException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Throws {@link StoreOpenException} if the store cannot be reached or set up. */
    public Store open() {
        return PostgresStore.open(url);
    }

    @Override
    public String toString() {
        return url.toString();
    }
}

package io.pentacosm.core.catalog;

import com.google.common.primitives.Ints;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreOpenException;

/** The version of everything that is stored. */
public final class StoreFormat {
    public static final int VERSION = 1;

    private StoreFormat() {}

    /** Marks a new store, and refuses one of another format without writing to it. */
    static void check(Store store) {
        byte[] stored = store.get(CatalogKeys.SHARD, CatalogKeys.FORMAT);
        if (stored == null) {
            Commit commit = new Commit();
            commit.shard(CatalogKeys.SHARD)
                    .guard(Guard.value(CatalogKeys.FORMAT, null))
                    .put(CatalogKeys.FORMAT, Ints.toByteArray(VERSION));
            CoreException.await(store.commit(commit));
            check(store);
        } else {
            require(Ints.fromByteArray(stored));
        }
    }

    /** Refuses a version that this release cannot read. */
    public static void require(int version) {
        if (version != VERSION) {
            throw new StoreOpenException(
                    "The data has format %d, and this release reads format %d. Use a newer release of Pentacosm."
                            .formatted(version, VERSION),
                    null);
        }
    }
}

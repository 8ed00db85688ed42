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

    /** Stands in place of the version while a restore is under way. */
    public static final int RESTORING = 0;

    private StoreFormat() {}

    /** Marks a new store, and refuses one of another format without writing to it. */
    public static void check(Store store) {
        byte[] stored = store.get(CatalogKeys.SHARD, CatalogKeys.format());
        if (stored == null) {
            Commit commit = new Commit();
            commit.shard(CatalogKeys.SHARD)
                    .guard(Guard.value(CatalogKeys.format(), null))
                    .put(CatalogKeys.format(), Ints.toByteArray(VERSION));
            CoreException.await(store.commit(commit));
            check(store);
        } else {
            require(Ints.fromByteArray(stored));
        }
    }

    /** Refuses a version that this release cannot read. */
    public static void require(int version) {
        if (version == RESTORING) {
            throw new StoreOpenException(
                    "A restore into this store did not finish. Empty the store and restore again.", null);
        }
        if (version != VERSION) {
            throw new StoreOpenException(
                    "The data has format %d, and this release reads format %d. Use a newer release of Pentacosm."
                            .formatted(version, VERSION),
                    null);
        }
    }
}

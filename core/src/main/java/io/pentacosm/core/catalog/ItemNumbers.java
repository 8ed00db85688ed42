package io.pentacosm.core.catalog;

import com.google.common.primitives.Longs;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WouldBlock;

/** Hands out item numbers from blocks reserved in the store, so that none is used twice, by any server or after a crash. */
public final class ItemNumbers {
    private static final long BLOCK = 1 << 20;

    private final Store store;
    private long next;
    private long end;

    public ItemNumbers(Store store) {
        this.store = store;
    }

    /** Throws {@link WouldBlock} if a new block is needed and the caller may not wait for it. */
    public long next(boolean mayBlock) {
        while (true) {
            synchronized (this) {
                if (next < end) {
                    return next++;
                }
            }
            if (!mayBlock) {
                throw new WouldBlock();
            }
            reserve();
        }
    }

    private void reserve() {
        byte[] stored = store.get(CatalogKeys.SHARD, CatalogKeys.ITEM_NUMBERS);
        long start = stored == null ? 1 : Longs.fromByteArray(stored);
        Commit commit = new Commit();
        commit.shard(CatalogKeys.SHARD)
                .guard(Guard.value(CatalogKeys.ITEM_NUMBERS, stored))
                .put(CatalogKeys.ITEM_NUMBERS, Longs.toByteArray(start + BLOCK));
        if (CoreException.await(store.commit(commit)) instanceof Outcome.Committed) {
            synchronized (this) {
                if (start >= end) {
                    next = start;
                    end = start + BLOCK;
                }
            }
        }
    }
}

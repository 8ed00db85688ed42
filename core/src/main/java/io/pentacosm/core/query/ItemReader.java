package io.pentacosm.core.query;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import org.jspecify.annotations.Nullable;

/** Reads one container. Expired items and fields are never returned. Reads are charged to the request's meter. */
public interface ItemReader {
    @Nullable
    Item get(ItemKey key);

    /** The item with this {@link Item#number}. */
    @Nullable
    Item getByNumber(long number);

    ItemCursor select(Selection selection);

    /** The number of live items, from counters rather than a scan. */
    long count();
}

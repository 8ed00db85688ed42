package io.pentacosm.core.query;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.value.FieldPath;
import org.jspecify.annotations.Nullable;

/** Reads one container. Expired items and fields are never returned. Reads are charged to the request's meter. */
public interface ItemReader {
    @Nullable
    Item get(ItemKey key);

    /** The item with this {@link Item#number}. */
    @Nullable
    Item getByNumber(long number);

    ItemCursor select(Selection selection);

    /**
     * Whether every value now at the path is known to be what {@link io.pentacosm.core.mapping.JsonView} shows, and every id to be a
     * string that needs no escape. A query over that view can then use its own values as conditions and as an order.
     */
    boolean holdsOnlyJson(FieldPath path);

    /** The number of live items, from counters rather than a scan. */
    long count();

    /** The number of live items in an index that has at most one term for each, as a rule from its entries alone. */
    long countIn(String index);
}

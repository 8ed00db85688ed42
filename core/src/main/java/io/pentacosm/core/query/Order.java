package io.pentacosm.core.query;

import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.value.TermType;
import java.util.List;
import java.util.Map;

/** The order that a selection asks for. */
public sealed interface Order {
    /** Whatever is cheapest. */
    Order ANY = new Any();

    /** The order of creation where that costs little more than the cheapest order, and else the cheapest. */
    Order CREATION_IF_CHEAP = new ByNumberIfCheap();

    /** The container's own: token, partition key, id. */
    Order KEY = new ByKey(false);

    Order KEY_REVERSED = new ByKey(true);

    /** By item number, which is the order of creation. */
    Order CREATION = new ByNumber(false);

    Order CREATION_REVERSED = new ByNumber(true);

    /** See {@link #ANY}. */
    record Any() implements Order {}

    /** See {@link #CREATION_IF_CHEAP}. */
    record ByNumberIfCheap() implements Order {}

    /** Always served. */
    record ByKey(boolean reversed) implements Order {}

    /** Always served. */
    record ByNumber(boolean reversed) implements Order {}

    /**
     * By stored values. Served only if an index, or the container's order, gives exactly the language's own order for the
     * values now stored; {@link ItemCursor#ordered} tells. If not, the adapter sorts.
     *
     * @param ranks the types that the language orders among themselves as {@link TermType} does, each with its place
     *     among the other types. Missing and null may share a place. A stored value of any other type, or an array on the
     *     path, means that the order is not served.
     * @param tiesByNumber whether ties must come by item number, reversed if the first field descends
     */
    record ByValues(List<IndexDefinition.Field> fields, Map<TermType, Integer> ranks, boolean tiesByNumber)
            implements Order {}
}

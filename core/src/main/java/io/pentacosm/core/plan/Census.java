package io.pentacosm.core.plan;

import io.pentacosm.core.layout.Index;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.TermType;
import java.util.EnumSet;

/** How many items have each type of value in one slot of an index, over all shards. */
final class Census {
    private final long[] counts = new long[TermType.MAX_KEY.tag() + 1];

    Census(ReadContext context, Index index, long slot) {
        ByteRange range = ByteRange.prefix(index.censusPrefix(slot));
        for (long shard : context.definition().shards()) {
            context.estimates()
                    .forEach(
                            shard,
                            range,
                            entry -> counts[entry.key()[entry.key().length - 1]] +=
                                    Counter.decode(entry.value()).count());
        }
    }

    boolean has(TermType type) {
        return counts[type.tag()] > 0;
    }

    /** In the order that they are stored. */
    EnumSet<TermType> types() {
        EnumSet<TermType> types = EnumSet.allOf(TermType.class);
        types.removeIf(type -> !has(type));
        return types;
    }

    /** Exact only if {@link #isSingleValued}. */
    long items() {
        return types().stream().mapToLong(type -> counts[type.tag()]).sum();
    }

    boolean isJson() {
        return counts[Index.RESPELLED] == 0;
    }

    boolean isSingleValued() {
        return counts[Index.MULTIPLE] == 0;
    }

    /** Whether the entries are in the order of the values. */
    boolean isSorted() {
        return isSingleValued() && counts[Index.CUT] == 0;
    }
}

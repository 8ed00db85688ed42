package io.pentacosm.core.query;

import io.pentacosm.core.item.Key;
import io.pentacosm.core.placement.HashRange;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which items to read, and in what order. The scope (partitions, ids, tokens and hashes) is applied exactly, apart from
 * keys over about 700 bytes; the {@link Condition} only narrows the search. Each method returns a changed copy.
 */
public final class Selection {
    private @Nullable List<KeyRange> partitions;
    private List<KeyRange> ids = List.of(KeyRange.ALL);
    private @Nullable List<Key> exactIds;
    private long fromToken = Long.MIN_VALUE;
    private long toToken = Long.MAX_VALUE;
    private HashRange hashes = HashRange.ALL;
    private Condition condition = Condition.always();
    private Order order = Order.ANY;
    private Set<String> allowedIndexes = Set.of();
    private Set<String> hiddenIndexes = Set.of();
    private @Nullable String forcedIndex;
    private boolean hidden;
    private byte @Nullable [] position;

    private Selection() {}

    public static Selection all() {
        return new Selection();
    }

    /** One logical partition, or all that start with a prefix of a hierarchical key. */
    public Selection inPartition(Key partition) {
        return inPartitions(List.of(partition));
    }

    public Selection inPartitions(List<Key> keys) {
        return inPartitionRanges(keys.stream().map(KeyRange::prefix).toList());
    }

    /** Reads only these ranges where the container is in key order, and filters elsewhere. */
    public Selection inPartitionRanges(List<KeyRange> ranges) {
        return with(copy -> copy.partitions = List.copyOf(ranges));
    }

    /** Reads only these ranges of each partition named, and filters where none is. */
    public Selection withIdRanges(List<KeyRange> ranges) {
        return with(copy -> copy.ids = List.copyOf(ranges));
    }

    /** Items with one of these ids, in any partition: point reads, or a look-up in the id index. */
    public Selection withIds(List<Key> keys) {
        return with(copy -> {
            copy.ids = keys.stream().map(KeyRange::prefix).toList();
            copy.exactIds = List.copyOf(keys);
        });
    }

    /** Both ends included. See {@code Container.token}. */
    public Selection inTokens(long from, long to) {
        return with(copy -> {
            copy.fromToken = from;
            copy.toToken = to;
        });
    }

    public Selection inHashes(HashRange range) {
        return with(copy -> copy.hashes = range);
    }

    public Selection where(Condition newCondition) {
        return with(copy -> copy.condition = newCondition);
    }

    public Selection orderedBy(Order newOrder) {
        return with(copy -> copy.order = newOrder);
    }

    /**
     * Lets the planner use these indexes although they have a filter or a term maker, or are sparse. The caller vouches
     * that they hold every wanted item, under terms that the condition and the order describe.
     */
    public Selection allowingIndexes(Set<String> names) {
        return with(copy -> copy.allowedIndexes = Set.copyOf(names));
    }

    /** Keeps the planner from using these indexes. */
    public Selection withoutIndexes(Set<String> names) {
        return with(copy -> copy.hiddenIndexes = Set.copyOf(names));
    }

    /**
     * Uses this index and no other, so that only items it holds are read, and refuses a name that is no ready index. Under
     * {@link Order#ANY}, the items come in its order.
     */
    public Selection usingIndex(String name) {
        return with(copy -> copy.forcedIndex = name);
    }

    /** The hidden items instead, in key order. */
    public Selection ofHiddenItems() {
        return with(copy -> copy.hidden = true);
    }

    /** Resumes after an {@link ItemCursor#position} of the same selection. Null, or empty, is the start. */
    public Selection after(byte @Nullable [] newPosition) {
        return with(copy -> copy.position = newPosition == null || newPosition.length == 0 ? null : newPosition);
    }

    /** Null for all. */
    public @Nullable List<KeyRange> partitions() {
        return partitions;
    }

    public List<KeyRange> ids() {
        return ids;
    }

    public @Nullable List<Key> exactIds() {
        return exactIds;
    }

    public long fromToken() {
        return fromToken;
    }

    public long toToken() {
        return toToken;
    }

    public HashRange hashes() {
        return hashes;
    }

    public Condition condition() {
        return condition;
    }

    public Order order() {
        return order;
    }

    public Set<String> allowedIndexes() {
        return allowedIndexes;
    }

    public Set<String> hiddenIndexes() {
        return hiddenIndexes;
    }

    public @Nullable String forcedIndex() {
        return forcedIndex;
    }

    public boolean hidden() {
        return hidden;
    }

    public byte @Nullable [] position() {
        return position;
    }

    private Selection with(Consumer<Selection> change) {
        Selection copy = new Selection();
        copy.partitions = partitions;
        copy.ids = ids;
        copy.exactIds = exactIds;
        copy.fromToken = fromToken;
        copy.toToken = toToken;
        copy.hashes = hashes;
        copy.condition = condition;
        copy.order = order;
        copy.allowedIndexes = allowedIndexes;
        copy.hiddenIndexes = hiddenIndexes;
        copy.forcedIndex = forcedIndex;
        copy.hidden = hidden;
        copy.position = position;
        change.accept(copy);
        return copy;
    }
}

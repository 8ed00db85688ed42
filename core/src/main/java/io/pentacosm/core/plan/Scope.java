package io.pentacosm.core.plan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.KeyCodec;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.placement.CosmosHash;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.core.query.KeyRange;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Limiter;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The part of a container that a selection's keys, tokens and hashes leave: ranges of storage keys in each shard. */
final class Scope {
    private static final int MAX_RANGES = 100_000;

    private final Layout layout;
    private final Selection selection;
    private final KeyCodec codec;
    private final Space space;
    private final Map<Long, List<ByteRange>> ranges = new TreeMap<>();
    private final List<Predicate<Item>> filters = new ArrayList<>();
    private final Set<Integer> buckets = new HashSet<>();
    private boolean points;
    private boolean narrowed;

    Scope(Layout layout, Selection selection) {
        this.layout = layout;
        this.selection = selection;
        codec = layout.codec();
        space = selection.hidden() ? Space.HIDDEN : Space.ITEM;
        KeyConditions keys = new KeyConditions(layout, selection);
        if (keys.partitionPrefixes() != null
                && keys.partitionPrefixes().stream().allMatch(this::isPlaceable)) {
            addPartitions(keys.partitionPrefixes(), keys.ids());
        } else {
            addAllShards(keys.partitions(), keys.ids());
        }
        ranges.replaceAll((shard, unsorted) -> ByteRange.normalize(unsorted));
        limitTokens();
        limitHashes();
        ranges.values().removeIf(List::isEmpty);
    }

    /** Normalized, and only for shards that have any. */
    Map<Long, List<ByteRange>> ranges() {
        return ranges;
    }

    /** Whether each range starts with the one key that it can hold. */
    boolean isPoints() {
        return points;
    }

    /** Whether the ranges leave out part of a shard that they touch. */
    boolean isNarrowed() {
        return narrowed;
    }

    /** The bucket to charge. */
    int bucket() {
        return buckets.size() == 1 ? Iterables.getOnlyElement(buckets) : Limiter.ANY_BUCKET;
    }

    boolean containsKey(long shard, byte[] storageKey) {
        return !narrowed || ByteRange.anyContains(ranges.getOrDefault(shard, List.of()), storageKey);
    }

    /** Applies what the ranges could not express. */
    boolean accepts(Item item) {
        for (Predicate<Item> filter : filters) {
            if (!filter.test(item)) {
                return false;
            }
        }
        return true;
    }

    private boolean isWhole(Key partition) {
        return partition.size() == layout.keys().partition().size();
    }

    private boolean isPlaceable(Key prefix) {
        return isWhole(prefix) || (prefix.size() > 0 && layout.keys().order() != KeyLayout.Order.MURMUR3);
    }

    private void addPartitions(List<Key> partitions, Bounds wantedIds) {
        boolean idStored = selection.hidden() || !layout.keys().idIsPartition();
        boolean allWhole = partitions.stream().allMatch(this::isWhole);
        boolean idsFit = idStored
                && allWhole
                && (long) partitions.size() * wantedIds.ranges().size() <= MAX_RANGES;
        Bounds ids = idsFit ? wantedIds : Bounds.ALL;
        filterIds(idsFit && ids.exactWithin(KeyCodec.MAX_ID_BYTES) ? Bounds.ALL : wantedIds);
        if (!allWhole) {
            filterPartitions(Bounds.ofKeys(Lists.transform(partitions, KeyRange::prefix), codec::orderedPartition, -1));
        }
        for (Key partition : partitions) {
            long position = codec.position(partition);
            buckets.add(CosmosHash.bucketOf(position));
            List<ByteRange> stored = isWhole(partition)
                    ? ids.stored(codec.partitionPrefix(space, partition, position), KeyCodec.MAX_ID_BYTES)
                    : Bounds.ofKeys(List.of(KeyRange.prefix(partition)), codec::orderedPartition, -1)
                            .stored(codec.tokenPrefix(space, position), KeyCodec.MAX_PARTITION_BYTES);
            ranges.computeIfAbsent(
                            layout.definition().shardOf(CosmosHash.bucketOf(position)), shard -> new ArrayList<>())
                    .addAll(stored);
        }
        points = allWhole && (!idStored || ids.points());
        narrowed = true;
    }

    private void addAllShards(Bounds partitions, Bounds ids) {
        narrowed = layout.keys().order() == KeyLayout.Order.KEY && !partitions.isAll();
        List<ByteRange> stored =
                narrowed ? partitions.stored(space.key(), KeyCodec.MAX_PARTITION_BYTES) : List.of(space.all());
        layout.definition().shards().forEach(shard -> ranges.put(shard, stored));
        filterPartitions(narrowed && partitions.exactWithin(KeyCodec.MAX_PARTITION_BYTES) ? Bounds.ALL : partitions);
        filterIds(ids);
    }

    private void filterPartitions(Bounds partitions) {
        if (!partitions.isAll()) {
            filters.add(item ->
                    partitions.contains(codec.orderedPartition(item.key().partition())));
        }
    }

    private void filterIds(Bounds ids) {
        if (!ids.isAll()) {
            filters.add(item -> ids.contains(codec.orderedId(item.key().id(), selection.hidden())));
        }
    }

    private void limitTokens() {
        long from = selection.fromToken();
        long to = selection.toToken();
        if (from == Long.MIN_VALUE && to == Long.MAX_VALUE) {
            return;
        }
        if (layout.keys().order() == KeyLayout.Order.MURMUR3) {
            limit(
                    space.start().putSigned(from).toArray(),
                    space.start().putSigned(to).toArray());
            return;
        }
        limitPositions((from ^ Long.MIN_VALUE) >>> Integer.SIZE, (to ^ Long.MIN_VALUE) >>> Integer.SIZE);
        filters.add(item -> {
            long token = codec.token(item.key().partition());
            return from <= token && token <= to;
        });
    }

    private void limitHashes() {
        HashRange hashes = selection.hashes();
        if (hashes.equals(HashRange.ALL)) {
            return;
        }
        long from = codec.hash().positionOf(hashes.min());
        long to = codec.hash().positionBelow(hashes.max());
        limitPositions(from, to);
        if (buckets.isEmpty()) {
            buckets.add(CosmosHash.bucketOf(from));
        }
        filters.add(item -> {
            long position = codec.position(item.key().partition());
            return (position == from || position == to)
                    ? hashes.contains(codec.effectiveKey(item.key().partition()))
                    : from < position && position < to;
        });
    }

    private void limitPositions(long from, long to) {
        long firstShard = layout.definition().shardOf(CosmosHash.bucketOf(from));
        long lastShard = layout.definition().shardOf(CosmosHash.bucketOf(to));
        ranges.keySet().removeIf(shard -> shard < firstShard || shard > lastShard);
        if (layout.keys().order() == KeyLayout.Order.HASH) {
            limit(codec.tokenPrefix(space, from), codec.tokenPrefix(space, to));
        }
    }

    private void limit(byte[] firstPrefix, byte[] lastPrefix) {
        List<ByteRange> allowed =
                ByteRange.normalize(List.of(new ByteRange(firstPrefix, Bytes.afterPrefix(lastPrefix))));
        ranges.replaceAll((shard, stored) -> ByteRange.intersect(stored, allowed));
        narrowed = true;
    }
}

package io.pentacosm.core.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.KeyCodec;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.KeyRange;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** What a selection says about partition keys and ids, in its scope or, where no schema types them, in its condition. */
final class KeyConditions {
    private static final int MAX_PREFIXES = 10_000;

    private final Layout layout;
    private final List<Condition> conjuncts;
    private final Bounds ids;
    private final Bounds partitions;
    private final @Nullable List<Key> partitionPrefixes;

    KeyConditions(Layout layout, Selection selection) {
        this.layout = layout;
        boolean hidden = selection.hidden();
        // A term maker's terms are not the stored values, so conditions meant for one say nothing about keys.
        boolean onStoredValues = layout.schema() == null && !hidden && !forcesTermMaker(layout, selection);
        conjuncts = onStoredValues ? selection.condition().conjuncts() : List.of();
        Addresses addresses = layout.addresses();
        KeyCodec codec = layout.codec();
        Function<Key, byte[]> idEncoder = id -> codec.orderedId(hidden ? id : addresses.conformId(id), hidden);
        ids = Bounds.ofKeys(
                        selection.ids(), idEncoder, hidden ? -1 : layout.keys().idSize())
                .intersect(boundsAt(FieldPath.ID, true));

        List<KeyRange> given = selection.partitions() == null
                        && layout.keys().idIsPartition()
                        && !hidden
                        && !selection.ids().contains(KeyRange.ALL)
                ? selection.ids()
                : selection.partitions();
        partitionPrefixes = given == null ? prefixesFromConditions() : prefixesOf(given);
        Function<Key, byte[]> partitionEncoder = key -> codec.orderedPartition(addresses.conformPartition(key));
        partitions = Bounds.ofKeys(given == null ? List.of(KeyRange.ALL) : given, partitionEncoder, -1)
                .intersect(
                        layout.keys().order() == KeyLayout.Order.KEY
                                ? boundsAt(layout.keys().partition().get(0), false)
                                : Bounds.ALL);
    }

    Bounds ids() {
        return ids;
    }

    Bounds partitions() {
        return partitions;
    }

    /** The conformed partition keys, or prefixes of them, if they can be listed. */
    @Nullable
    List<Key> partitionPrefixes() {
        return partitionPrefixes;
    }

    private static boolean forcesTermMaker(Layout layout, Selection selection) {
        return selection.forcedIndex() != null
                && layout.indexes().stream()
                        .map(Index::definition)
                        .anyMatch(index -> index.name().equals(selection.forcedIndex()) && index.termMaker() != null);
    }

    private @Nullable List<Key> prefixesOf(List<KeyRange> ranges) {
        List<Key> prefixes = new ArrayList<>();
        for (KeyRange range : ranges) {
            if (range.from() == null
                    || !range.fromInclusive()
                    || !range.toInclusive()
                    || !range.from().equals(range.to())) {
                return null;
            }
            prefixes.add(layout.addresses().conformPartition(range.from()));
        }
        return prefixes;
    }

    private @Nullable List<Key> prefixesFromConditions() {
        List<List<BsonValue>> parts = new ArrayList<>();
        long count = 1;
        for (FieldPath path : layout.keys().partition()) {
            List<BsonValue> points = pointsAt(path);
            if (points == null || (!parts.isEmpty() && count * points.size() > MAX_PREFIXES)) {
                break;
            }
            count *= points.size();
            parts.add(points);
        }
        return parts.isEmpty()
                ? null
                : Lists.cartesianProduct(parts).stream()
                        .map(Key::new)
                        .map(layout.addresses()::conformPartition)
                        .toList();
    }

    private @Nullable List<BsonValue> pointsAt(FieldPath path) {
        for (Condition condition : conjuncts) {
            if (condition instanceof Condition.In in
                    && in.path().equals(path)
                    && in.ranges().stream().allMatch(range -> range.point() != null)) {
                return in.ranges().stream()
                        .map(range -> requireNonNull(range.point()))
                        .filter(point -> !point.isArray())
                        .toList();
            }
        }
        return null;
    }

    private Bounds boundsAt(FieldPath path, boolean onlyPart) {
        Bounds bounds = Bounds.ALL;
        for (Condition condition : conjuncts) {
            if (condition instanceof Condition.In in && in.path().equals(path)) {
                bounds = bounds.intersect(Bounds.ofValues(in.ranges(), onlyPart));
            }
        }
        return bounds;
    }
}

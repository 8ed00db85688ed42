package io.pentacosm.core.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.Envelope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds each kind of {@link Plan} for one scope, starting after one position. */
final class Plans {
    private final Scope scope;
    private final Hits hits;
    private final Set<Long> shards;
    private final byte @Nullable [] after;

    Plans(Scope scope, Hits hits, byte @Nullable [] after) {
        this.scope = scope;
        this.hits = hits;
        this.after = after;
        shards = scope.ranges().keySet();
    }

    static Plan nothing() {
        return plain(AccessPath.of(AccessPath.Kind.NOTHING, false), true, Collections.emptyIterator());
    }

    /** The scope in key order. */
    Plan keys(boolean reversed, boolean ordered) {
        if (scope.isPoints()) {
            List<Hit> points = new ArrayList<>();
            scope.ranges()
                    .forEach((shard, ranges) ->
                            ranges.forEach(range -> points.add(new Hit(shard, range.from(), range.from(), null))));
            return plain(AccessPath.of(AccessPath.Kind.POINT_READ, reversed), ordered, sorted(points, reversed));
        }
        AccessPath path =
                AccessPath.of(scope.isNarrowed() ? AccessPath.Kind.KEY_RANGE : AccessPath.Kind.FULL_SCAN, reversed);
        return plain(
                path,
                ordered,
                Hits.merged(
                        shards,
                        reversed,
                        shard -> hits.scan(shard, requireNonNull(scope.ranges().get(shard)), reversed, after)));
    }

    /** A small look-up's items, sorted into key order. */
    Plan keysOf(Lookup lookup, boolean reversed, boolean ordered) {
        List<Hit> found = new ArrayList<>();
        shards.forEach(
                shard -> hits.byNumber(shard, lookup, null).forEachRemaining(hit -> found.add(hit.at(hit.itemKey()))));
        return new Plan(lookup.describe(), ordered, sorted(found, reversed), (hit, item) -> true, indexesOf(lookup));
    }

    /** A small scope's items, sorted into number order. Only their keys are held, since items can be large. */
    Plan keysByNumber(boolean reversed, boolean ordered) {
        List<Hit> found = new ArrayList<>();
        scope.ranges()
                .forEach((shard, ranges) -> hits.scan(shard, ranges, false, null)
                        .forEachRemaining(hit -> {
                            byte[] position = Space.numberKey(Envelope.decode(requireNonNull(hit.envelope()))
                                    .number());
                            found.add(new Hit(shard, position, hit.itemKey(), null));
                        }));
        AccessPath path = AccessPath.of(AccessPath.Kind.KEY_RANGE, reversed);
        return new Plan(path, ordered, sorted(found, reversed), Plans::hasNumber, List.of());
    }

    /** Every item in number order. */
    Plan numbers(boolean reversed, boolean ordered) {
        Iterator<Hit> all =
                Hits.merged(shards, reversed, shard -> hits.scan(shard, List.of(Space.NUMBER.all()), reversed, after));
        return new Plan(AccessPath.of(AccessPath.Kind.FULL_SCAN, reversed), ordered, all, Plans::hasNumber, List.of());
    }

    Plan numbersOf(Lookup lookup, boolean ordered) {
        return new Plan(
                lookup.describe(),
                ordered,
                Hits.merged(shards, false, shard -> hits.byNumber(shard, lookup, after)),
                Plans::hasNumber,
                indexesOf(lookup));
    }

    /** Ranges of one index in its own order. */
    Plan entries(Lookup.Ranges ranges, boolean ordered) {
        return entries(new IndexOrder(ranges, false, false), ranges.describe(), ordered);
    }

    Plan inOrder(IndexOrder order, Order.ByValues wanted) {
        List<FieldPath> paths = Stream.concat(
                        order.ranges().paths().stream(),
                        wanted.fields().stream().map(IndexDefinition.Field::path))
                .distinct()
                .toList();
        return entries(
                order,
                new AccessPath(
                        AccessPath.Kind.INDEX_ORDER,
                        order.ranges().index().definition().name(),
                        paths,
                        order.reversed(),
                        List.of()),
                true);
    }

    private Plan entries(IndexOrder order, AccessPath path, boolean ordered) {
        boolean reversed = order.reversed();
        Iterator<Hit> found = Hits.merged(
                shards, reversed, shard -> hits.scan(shard, order.ranges().ranges(), reversed, after));
        byte[] missingTerm = new ByteBuilder()
                .put(order.ranges().prefix())
                .put(TermType.MISSING.tag())
                .toArray();
        if (order.withMissing()) {
            Iterator<Hit> missing = allUnder(missingTerm, order);
            found = reversed ? Iterators.concat(found, missing) : Iterators.concat(missing, found);
        }
        return new Plan(
                path,
                ordered,
                found,
                (hit, item) -> Arrays.equals(hit.position(), firstEntry(order, item, missingTerm)),
                List.of(order.ranges().index()));
    }

    /** Every item, as if it had this term. */
    private Iterator<Hit> allUnder(byte[] term, IndexOrder order) {
        boolean resumesHere = after != null && Bytes.startsWith(after, term);
        if (after != null && !resumesHere && !order.reversed()) {
            return Collections.emptyIterator();
        }
        byte[] afterNumber = resumesHere ? Space.numberKey(Space.trailingNumber(requireNonNull(after))) : null;
        Iterator<Hit> all = Hits.merged(
                shards,
                order.reversed(),
                shard -> hits.scan(shard, List.of(Space.NUMBER.all()), order.reversed(), afterNumber));
        return Iterators.transform(
                all, hit -> hit.at(order.ranges().index().entryKey(term, Space.trailingNumber(hit.position()))));
    }

    /** The one entry at which the scan returns the item. This needs no memory of the entries passed, so it can resume. */
    private static byte @Nullable [] firstEntry(IndexOrder order, Item item, byte[] missingTerm) {
        Index index = order.ranges().index();
        byte[] first = null;
        for (byte[] term : index.terms(item).terms()) {
            byte[] entry = Bytes.startsWith(term, order.ranges().prefix()) ? index.entryKey(term, item.number()) : null;
            if (entry != null
                    && ByteRange.anyContains(order.ranges().ranges(), entry)
                    && (first == null || (Bytes.ORDER.compare(entry, first) < 0) != order.reversed())) {
                first = entry;
            }
        }
        return first == null && order.withMissing() ? index.entryKey(missingTerm, item.number()) : first;
    }

    /** False if the item was deleted and another made under its key since the entry was read. */
    private static boolean hasNumber(Hit hit, Item item) {
        return Space.trailingNumber(hit.position()) == item.number();
    }

    private Iterator<Hit> sorted(List<Hit> unsorted, boolean reversed) {
        unsorted.removeIf(hit -> !Hits.isPast(hit, after, reversed));
        unsorted.sort(Hits.order(reversed));
        return unsorted.iterator();
    }

    private static Plan plain(AccessPath path, boolean ordered, Iterator<Hit> found) {
        return new Plan(path, ordered, found, (hit, item) -> true, List.of());
    }

    private static List<Index> indexesOf(Lookup lookup) {
        return lookup.leaves().stream().map(Lookup.Ranges::index).toList();
    }
}

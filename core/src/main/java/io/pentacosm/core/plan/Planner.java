package io.pentacosm.core.plan;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.FieldIndex;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a selection into a plan. There are no statistics: where there is a choice, it counts a bounded number of entries.
 *
 * <p>A plan returns items in key order, in number order or in the order of one index. A resumed query may get another
 * plan than it began with, but always one of the same order.
 */
final class Planner {
    /** Below this many candidates, sorting them costs less than walking an index that the conditions do not narrow. */
    private static final int SMALL_RESULT = 1000;

    private static final int SMALL_SCOPE = 32;

    private final ReadContext context;
    private final Selection selection;
    private final Scope scope;
    private final Plans plans;
    private final Condition condition;

    Planner(ReadContext context, Selection selection, Scope scope, Hits hits) {
        this.context = context;
        this.selection = selection;
        this.scope = scope;
        plans = new Plans(scope, hits, selection.position());
        List<Key> ids = selection.exactIds();
        condition = ids == null || selection.hidden()
                ? selection.condition()
                : Condition.and(List.of(selection.condition(), idCondition(context, ids)));
    }

    private static Condition idCondition(ReadContext context, List<Key> ids) {
        return Condition.in(
                FieldPath.ID,
                ids.stream()
                        .map(id -> context.layout().addresses().conformId(id).asValue())
                        .map(ValueRange::equalTo)
                        .toList());
    }

    Plan plan() {
        Order order = selection.order();
        byte[] position = selection.position();
        if (scope.ranges().isEmpty()
                || condition.conjuncts().stream()
                        .anyMatch(part ->
                                part instanceof Condition.In in && in.ranges().isEmpty())) {
            return Plans.nothing();
        }
        if (selection.hidden()) {
            return plans.keys(order.equals(Order.KEY_REVERSED), true);
        }
        if (scope.isPoints() && selection.forcedIndex() == null) {
            boolean single =
                    scope.ranges().values().stream().mapToInt(List::size).sum() == 1;
            if (single || order instanceof Order.Any || order instanceof Order.ByKey) {
                return plans.keys(order.equals(Order.KEY_REVERSED), true);
            }
        }
        if (position != null && !Space.ITEM.holds(position) && position.length <= Space.NUMBER_BYTES) {
            throw lostPosition();
        }
        return new Search().plan(order, position);
    }

    private static CoreException lostPosition() {
        return CoreException.invalid(
                "The continuation belongs to another query, or to an index that has changed since.");
    }

    /** The part of planning that looks at indexes. */
    private final class Search {
        private final IndexMatcher matcher = new IndexMatcher(context, selection);
        private final LookupChooser chooser =
                new LookupChooser(context, matcher, scope.ranges().keySet());
        private final boolean forced = selection.forcedIndex() != null;
        private final @Nullable Lookup lookup = chooseLookup();

        private @Nullable Lookup chooseLookup() {
            if (forced && matcher.usable().get(0) instanceof FieldIndex index) {
                return matcher.match(index, condition.conjuncts());
            }
            return scope.isPoints() && !forced ? null : chooser.choose(condition);
        }

        Plan plan(Order order, byte @Nullable [] position) {
            if (order instanceof Order.ByKey byKey) {
                return inKeyOrder(byKey.reversed(), true);
            }
            if (order instanceof Order.ByNumber byNumber) {
                return inNumberOrder(byNumber.reversed(), true);
            }
            if (order instanceof Order.ByNumberIfCheap) {
                return position != null
                        ? resumed(position, true)
                        : numberOrderIsCheap() ? inNumberOrder(false, true) : cheapest(true);
            }
            Plan sorted = order instanceof Order.ByValues byValues ? sorted(byValues, position) : null;
            return sorted != null
                    ? sorted
                    : position == null
                            ? cheapest(order instanceof Order.Any)
                            : resumed(position, order instanceof Order.Any);
        }

        private Plan inKeyOrder(boolean reversed, boolean ordered) {
            boolean useIndex = lookup != null
                    && (forced
                            || (beatsScope(lookup)
                                    && chooser.size(lookup, SMALL_RESULT) < SMALL_RESULT
                                    && chooser.fitsNumberOrder(lookup)));
            return useIndex ? plans.keysOf(requireNonNull(lookup), reversed, ordered) : plans.keys(reversed, ordered);
        }

        private boolean numberOrderIsCheap() {
            if (lookup != null && (lookup.streamsByNumber() || chooser.size(lookup, SMALL_RESULT) < SMALL_RESULT)) {
                return beatsScope(lookup) || scopeIsSmall();
            }
            return scopeIsSmall() || (lookup == null && !scope.isNarrowed());
        }

        private boolean scopeIsSmall() {
            return scope.isNarrowed() && chooser.size(scope.ranges(), SMALL_RESULT) < SMALL_RESULT;
        }

        private Plan inNumberOrder(boolean reversed, boolean ordered) {
            if (!forced && (lookup == null || !beatsScope(lookup)) && scopeIsSmall()) {
                return plans.keysByNumber(reversed, ordered);
            }
            return lookup != null && !reversed && (forced || chooser.fitsNumberOrder(lookup))
                    ? plans.numbersOf(lookup, ordered)
                    : plans.numbers(reversed, ordered);
        }

        private Plan cheapest(boolean ordered) {
            if (lookup == null || (!forced && !beatsScope(lookup))) {
                return plans.keys(false, ordered);
            }
            return lookup instanceof Lookup.Ranges ranges
                            && !(ranges.points() && ranges.ranges().size() == 1)
                    ? plans.entries(ranges, ordered)
                    : plans.numbersOf(lookup, ordered);
        }

        private Plan resumed(byte[] position, boolean ordered) {
            if (Space.ITEM.holds(position)) {
                return inKeyOrder(false, ordered);
            }
            if (Space.NUMBER.holds(position)) {
                return inNumberOrder(false, ordered);
            }
            List<Lookup.Ranges> candidates =
                    forced && lookup != null ? lookup.leaves() : matcher.candidates(condition.conjuncts());
            return plans.entries(
                    candidates.stream()
                            .filter(ranges -> Bytes.startsWith(position, ranges.prefix()))
                            .findFirst()
                            .orElseThrow(Planner::lostPosition),
                    ordered);
        }

        private @Nullable Plan sorted(Order.ByValues order, byte @Nullable [] position) {
            if (!forced && (position == null || Space.ITEM.holds(position)) && keyOrderServes(order)) {
                return inKeyOrder(order.fields().get(0).descending(), true);
            }
            for (IndexOrder candidate : IndexOrder.candidates(context, matcher, order, condition.conjuncts())) {
                if (position == null
                        ? forced || !isSmallElsewhere(candidate)
                        : Bytes.startsWith(position, candidate.ranges().prefix())) {
                    return plans.inOrder(candidate, order);
                }
            }
            return null;
        }

        /** Whether something that the ordered index does not apply leaves few items. */
        private boolean isSmallElsewhere(IndexOrder candidate) {
            if (scopeIsSmall()) {
                return true;
            }
            return lookup != null
                    && !lookup.leaves().stream()
                            .allMatch(leaf -> candidate.ranges().paths().containsAll(leaf.paths()))
                    && chooser.size(lookup, SMALL_RESULT) < SMALL_RESULT;
        }

        private boolean beatsScope(Lookup candidate) {
            if (!scope.isNarrowed()) {
                return true;
            }
            for (int limit : new int[] {SMALL_SCOPE, SMALL_RESULT}) {
                if (chooser.size(scope.ranges(), limit) < limit) {
                    return false;
                }
                if (chooser.size(candidate, limit) < limit) {
                    return true;
                }
            }
            // Both are large. An index entry is far cheaper to read than an item, and says whether its item is in
            // scope.
            return !selection.hashes().equals(HashRange.ALL);
        }

        /** Whether the order is by id, in a container that is stored so, with types of id that the language agrees on. */
        private boolean keyOrderServes(Order.ByValues order) {
            KeyLayout keys = context.layout().keys();
            if (!keys.idIsPartition()
                    || keys.order() != KeyLayout.Order.KEY
                    || !order.fields().get(0).path().equals(FieldPath.ID)) {
                return false;
            }
            EnumSet<TermType> types = EnumSet.noneOf(TermType.class);
            for (long shard : scope.ranges().keySet()) {
                ByteRange rest = Space.ITEM.all();
                for (StoreReader.Page page = first(shard, rest); !page.entries().isEmpty(); page = first(shard, rest)) {
                    byte[] typePrefix = Arrays.copyOf(page.lastKey(), 2);
                    Arrays.stream(TermType.values())
                            .filter(type -> type.tag() == typePrefix[1])
                            .forEach(types::add);
                    rest = new ByteRange(Bytes.afterPrefix(typePrefix), rest.to());
                }
            }
            return IndexOrder.ranksAgree(types, order, true);
        }

        private StoreReader.Page first(long shard, ByteRange range) {
            return context.estimates().scan(shard, range, false, 1);
        }
    }
}

package io.pentacosm.core.plan;

import com.google.common.collect.Lists;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.layout.FieldIndex;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.PathIndex;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read of one index that gives a requested order.
 *
 * @param withMissing whether items that lack the path, which an index of paths does not hold, must be found apart
 */
record IndexOrder(Lookup.Ranges ranges, boolean reversed, boolean withMissing) {
    /** All indexes whose order is the requested one for the values now stored, the most narrowed first. */
    static List<IndexOrder> candidates(
            ReadContext context, IndexMatcher matcher, Order.ByValues order, List<Condition> conjuncts) {
        List<IndexOrder> found = new ArrayList<>();
        // A schema's fields can expire before their entries do.
        for (Index index : context.layout().schema() == null ? matcher.usable() : List.<Index>of()) {
            IndexOrder candidate = index instanceof FieldIndex fields
                    ? of(fields, matcher, order, conjuncts)
                    : of((PathIndex) index, context, matcher, order, conjuncts);
            if (candidate != null) {
                found.add(candidate);
            }
        }
        found.sort(Comparator.comparingInt(
                        (IndexOrder candidate) -> -candidate.ranges.paths().size())
                .thenComparing(IndexOrder::withMissing));
        return found;
    }

    /** Whether the language orders these types as they are stored. Only the last field may have a tie between types. */
    static boolean ranksAgree(EnumSet<TermType> stored, Order.ByValues order, boolean lastField) {
        long previous = Long.MIN_VALUE;
        for (TermType type : stored) {
            Integer rank = order.ranks().get(type);
            if (rank == null
                    || type == TermType.ARRAY
                    || rank < previous
                    || (rank == previous && (!lastField || order.tiesByNumber()))) {
                return false;
            }
            previous = rank;
        }
        return true;
    }

    private static @Nullable IndexOrder of(
            PathIndex index,
            ReadContext context,
            IndexMatcher matcher,
            Order.ByValues order,
            List<Condition> conjuncts) {
        IndexDefinition.Field field = order.fields().get(0);
        if (order.fields().size() > 1 || !index.covers(field.path())) {
            return null;
        }
        Lookup.Ranges ranges = matcher.match(index, field.path(), conjuncts);
        Census census = matcher.census(index, PathIndex.slotOf(field.path()));
        boolean withMissing =
                ranges.paths().isEmpty() && census.items() < context.total().count();
        EnumSet<TermType> types = census.types();
        // Documents are indexed by type alone, and a stored "undefined" would sit among the missing.
        if (!census.isSorted()
                || types.contains(TermType.OBJECT)
                || types.contains(TermType.MISSING)
                || types.contains(TermType.MIN_KEY)) {
            return null;
        }
        if (withMissing) {
            types.add(TermType.MISSING);
        }
        return ranksAgree(types, order, true) ? new IndexOrder(ranges, field.descending(), withMissing) : null;
    }

    private static @Nullable IndexOrder of(
            FieldIndex index, IndexMatcher matcher, Order.ByValues order, List<Condition> conjuncts) {
        List<IndexDefinition.Field> fields = index.definition().fields();
        List<FieldPath> wanted = Lists.transform(order.fields(), IndexDefinition.Field::path);
        int start = Collections.indexOfSubList(Lists.transform(fields, IndexDefinition.Field::path), wanted);
        if (start < 0) {
            return null;
        }
        Lookup.Ranges ranges = matcher.match(index, conjuncts);
        boolean reversed =
                fields.get(start).descending() != order.fields().get(0).descending();
        boolean tiesAgree = start + wanted.size() == fields.size()
                && (index.tiesDescend() != reversed) == order.fields().get(0).descending();
        if (start > ranges.fixedFields() || (order.tiesByNumber() && !tiesAgree)) {
            return null;
        }
        for (int i = 0; i < wanted.size(); i++) {
            Census census = matcher.census(index, (long) start + i);
            boolean sameWay = (fields.get(start + i).descending() != reversed)
                    == order.fields().get(i).descending();
            if (!sameWay || !census.isSorted() || !ranksAgree(census.types(), order, i == wanted.size() - 1)) {
                return null;
            }
        }
        return new IndexOrder(ranges, reversed, false);
    }
}

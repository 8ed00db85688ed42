package io.pentacosm.gremlin.mapping;

import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.TermType;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.bson.BsonDateTime;
import org.bson.BsonDouble;
import org.bson.BsonObjectId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Ranges that hold every stored value whose view passes a predicate. Null means that no range is known. */
final class ValueRanges {
    /** Up to here, every number type holds every whole number, so no comparison rounds. */
    private static final int EXACT_IN_FLOAT = 1 << 24;

    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final Pattern OBJECT_ID_START = Pattern.compile("[0-9a-f]{0,24}");

    private ValueRanges() {}

    static @Nullable List<ValueRange> of(P<?> predicate) {
        if (predicate instanceof AndP<?> and) {
            return intersection(and.getPredicates());
        } else if (predicate instanceof OrP<?> or) {
            return union(or.getPredicates());
        }
        Object test = predicate.getBiPredicate();
        Object value = predicate.getValue();
        if (test == Contains.within && value instanceof Collection<?> values) {
            return union(values.stream().map(P::eq).toList());
        } else if (test == Text.startingWith && value instanceof String prefix) {
            return withObjectIds(
                    ValueRange.startingWith(prefix),
                    OBJECT_ID_START.matcher(prefix).matches());
        } else if (test == Compare.eq && value != null) {
            return equalTo(value);
        } else if (test instanceof Compare compare && compare != Compare.neq && value != null) {
            return beyond(value, compare == Compare.gt || compare == Compare.gte);
        }
        return null;
    }

    private static @Nullable List<ValueRange> union(List<? extends P<?>> alternatives) {
        List<ValueRange> union = new ArrayList<>();
        for (P<?> alternative : alternatives) {
            List<ValueRange> ranges = of(alternative);
            if (ranges == null) {
                return null;
            }
            union.addAll(ranges);
        }
        return union;
    }

    /** Sound because one predicate tests one value, unlike two {@code has} steps on a property with several. */
    private static @Nullable List<ValueRange> intersection(List<? extends P<?>> parts) {
        List<ValueRange> common = null;
        for (P<?> part : parts) {
            List<ValueRange> ranges = of(part);
            if (common == null) {
                common = ranges;
            } else if (ranges != null && (common.size() <= 2 || ranges.size() <= 2)) {
                common = common.stream()
                        .flatMap(range -> ranges.stream().map(range::intersect))
                        .filter(range -> !range.isEmpty())
                        .toList();
            }
        }
        return common;
    }

    private static @Nullable List<ValueRange> equalTo(Object value) {
        if (value instanceof Number number && !isExact(number)) {
            return Double.isNaN(number.doubleValue())
                    ? null
                    : List.of(numbers(number, true).intersect(numbers(number, false)));
        } else if (value instanceof String text && ObjectId.isValid(text)) {
            return List.of(
                    ValueRange.equalTo(Values.stored(text)), ValueRange.equalTo(new BsonObjectId(new ObjectId(text))));
        }
        boolean scalar = value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof UUID
                || value instanceof OffsetDateTime
                || value instanceof Date;
        return scalar ? List.of(ValueRange.equalTo(Values.stored(value))) : null;
    }

    /** The values above or below a bound, and the bound itself, which the exact filter can drop. */
    private static @Nullable List<ValueRange> beyond(Object bound, boolean above) {
        if (bound instanceof Number number && !Double.isNaN(number.doubleValue())) {
            return List.of(numbers(number, above));
        } else if (bound instanceof OffsetDateTime || bound instanceof Date) {
            long millis = bound instanceof Date date ? date.toInstant().toEpochMilli() : millis((OffsetDateTime) bound);
            BsonDateTime time = new BsonDateTime(millis);
            return List.of(above ? ValueRange.above(time, true) : ValueRange.below(time, true));
        } else if (bound instanceof String text && text.chars().allMatch(c -> c < Character.MIN_SURROGATE)) {
            // From the surrogates on, Java's order of strings is not the index's order of code points.
            return withObjectIds(
                    above ? ValueRange.above(Values.stored(text), true) : ValueRange.below(Values.stored(text), true),
                    true);
        }
        return null;
    }

    private static long millis(OffsetDateTime time) {
        return time.toInstant().toEpochMilli();
    }

    /** An ObjectId shows as text, but is indexed apart. */
    private static List<ValueRange> withObjectIds(ValueRange strings, boolean couldMatch) {
        return couldMatch ? List.of(strings, ValueRange.ofType(TermType.OBJECT_ID)) : List.of(strings);
    }

    /** TinkerPop compares mixed types after rounding, to a float at worst, so the bound moves outward by that. */
    private static ValueRange numbers(Number bound, boolean above) {
        double nearest = bound.doubleValue();
        boolean asFloat = !(bound instanceof Long || bound instanceof Double);
        double slack = isExact(bound) || Double.isInfinite(nearest)
                ? 0
                : 2 * (asFloat ? Math.ulp(bound.floatValue()) : Math.ulp(nearest));
        return above
                ? ValueRange.above(new BsonDouble(nearest - slack), true)
                : ValueRange.below(new BsonDouble(nearest + slack), true);
    }

    /** Whether a comparison with this number is exact, whatever the type of the other. */
    static boolean isExact(Number number) {
        double nearest = number.doubleValue();
        if (number instanceof Long) {
            return Math.abs(nearest) < EXACT_IN_DOUBLE;
        }
        return !(number instanceof BigDecimal) && Math.abs(nearest) < EXACT_IN_FLOAT && nearest == Math.rint(nearest);
    }
}

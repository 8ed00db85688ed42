package io.pentacosm.core.query;

import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonValue;

/**
 * What every wanted item is known to satisfy, in terms of stored values. It only guides the planner: items that fail it
 * may still be returned, so leave out whatever does not translate.
 */
public sealed interface Condition {
    /** Says nothing. */
    static Condition always() {
        return new And(List.of());
    }

    /**
     * Some value that the path reaches lies in one of the ranges. Paths go through arrays, and an array at the end gives
     * its elements as well as itself. With no ranges, nothing is wanted.
     */
    record In(FieldPath path, List<ValueRange> ranges) implements Condition {
        public In {
            ranges = ranges.stream().filter(range -> !range.isEmpty()).toList();
        }
    }

    /** All hold, each perhaps through a different element of an array. */
    record And(List<Condition> all) implements Condition {}

    /** At least one holds. */
    record Or(List<Condition> any) implements Condition {}

    static Condition in(FieldPath path, List<ValueRange> ranges) {
        return new In(path, ranges);
    }

    static Condition in(FieldPath path, ValueRange range) {
        return new In(path, List.of(range));
    }

    static Condition equalTo(FieldPath path, BsonValue value) {
        return in(path, ValueRange.equalTo(value));
    }

    static Condition and(List<Condition> conditions) {
        List<Condition> flat = new ArrayList<>();
        conditions.forEach(condition -> flat.addAll(condition.conjuncts()));
        return flat.size() == 1 ? flat.get(0) : new And(List.copyOf(flat));
    }

    /** Alternatives on one path become a single {@link In}. */
    static Condition or(List<Condition> conditions) {
        Map<FieldPath, List<ValueRange>> byPath = new LinkedHashMap<>();
        List<Condition> flat = new ArrayList<>();
        for (Condition condition : conditions) {
            for (Condition alternative : condition instanceof Or or ? or.any() : List.of(condition)) {
                if (alternative.conjuncts().isEmpty()) {
                    return always();
                } else if (alternative instanceof In in) {
                    byPath.computeIfAbsent(in.path(), unused -> new ArrayList<>())
                            .addAll(in.ranges());
                } else {
                    flat.add(alternative);
                }
            }
        }
        byPath.forEach((path, ranges) -> flat.add(new In(path, ranges)));
        return flat.size() == 1 ? flat.get(0) : new Or(List.copyOf(flat));
    }

    /** The conditions that must all hold. */
    default List<Condition> conjuncts() {
        return this instanceof And and ? and.all() : List.of(this);
    }
}

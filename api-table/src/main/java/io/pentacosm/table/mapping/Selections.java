package io.pentacosm.table.mapping;

import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import io.pentacosm.table.edm.DateTimes;
import io.pentacosm.table.edm.EdmType;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.odata.Filter;
import io.pentacosm.table.odata.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.bson.BsonInt64;
import org.bson.BsonValue;

/** Tells core where a filter's matches can lie. The filter itself then runs on the view of each item found there. */
public record Selections(EntityMapping mapping) {
    /** The types with values that show as strings, such as decimals and arrays. The planner skips those a path lacks. */
    private static final List<ValueRange> SHOWN_AS_STRINGS = ValueRange.ofTypes(EnumSet.complementOf(
            EnumSet.of(TermType.STRING, TermType.MISSING, TermType.NULL, TermType.BINARY, TermType.BOOLEAN)));

    public Selection of(Filter filter) {
        KeyLayout keys = mapping.keys();
        boolean stringsAreTheirText = keys.spelling() == KeyLayout.Spelling.STRINGS_BARE;
        Selection selection = Selection.all().orderedBy(Order.KEY).where(condition(filter));

        KeyRanges partitions = new KeyRanges(filter, Entity.PARTITION_KEY);
        List<Key> partitionKeys = partitions.points(mapping.addresses()::parsePartition);
        if (partitionKeys != null) {
            selection = selection.inPartitions(partitionKeys);
        } else if (stringsAreTheirText && keys.partition().size() == 1) {
            selection = selection.inPartitionRanges(partitions.ranges());
        }

        KeyRanges rows = new KeyRanges(filter, Entity.ROW_KEY);
        List<Key> ids = rows.points(mapping.addresses()::parseId);
        if (ids != null) {
            return selection.withIds(ids);
        }
        return stringsAreTheirText && keys.idSize() == 1 ? selection.withIdRanges(rows.ranges()) : selection;
    }

    private Condition condition(Filter filter) {
        if (filter instanceof Filter.And and) {
            return Condition.and(and.parts().stream().map(this::condition).toList());
        }
        if (filter instanceof Filter.Or or && !or.parts().isEmpty()) {
            return Condition.or(or.parts().stream().map(this::condition).toList());
        }
        if (filter instanceof Filter.Comparison test && test.operator() != Operator.NE) {
            return test.property().equals(Entity.TIMESTAMP) ? onTimestamp(test) : onProperty(test);
        }
        return Condition.always();
    }

    private static Condition onTimestamp(Filter.Comparison test) {
        if (EdmType.of(test.constant()) != EdmType.DATE_TIME) {
            return Condition.always();
        }
        BsonValue second = new BsonInt64(DateTimes.instantOf(test.constant()).getEpochSecond());
        return Condition.in(FieldPath.MODIFIED, range(test.operator(), second, true));
    }

    private Condition onProperty(Filter.Comparison test) {
        String field = mapping.storedName(test.property());
        if (field == null) {
            return Condition.always();
        }
        List<ValueRange> ranges = new ArrayList<>();
        EdmType type = EdmType.of(test.constant());
        if (type == EdmType.BINARY || (type == EdmType.GUID && test.operator() != Operator.EQ)) {
            // Indexes order binary values by length and subtype first, which a filter does not.
            ranges.add(ValueRange.ofType(TermType.BINARY));
        } else {
            // A stored time is indexed by its millisecond, so one just past a bound is indexed at it.
            ranges.add(range(test.operator(), test.constant(), type == EdmType.DATE_TIME));
        }
        if (type == EdmType.STRING) {
            ranges.addAll(SHOWN_AS_STRINGS);
        }
        return Condition.in(FieldPath.of(field), ranges);
    }

    private static ValueRange range(Operator operator, BsonValue bound, boolean rounded) {
        return switch (operator) {
            case EQ -> ValueRange.equalTo(bound);
            case GT, GE -> ValueRange.above(bound, rounded || operator == Operator.GE);
            case LT, LE -> ValueRange.below(bound, rounded || operator == Operator.LE);
            case NE -> ValueRange.ofType(TermType.of(bound.getBsonType()));
        };
    }
}

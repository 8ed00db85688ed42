package io.pentacosm.mongo.update;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $push}: inserts values at a position, then sorts, then slices. A negative position or slice counts from the end. */
record Push(List<BsonValue> values, long position, @Nullable Comparator<BsonValue> sort, long slice)
        implements Modifier {
    private static final Set<String> CLAUSES = Set.of("$each", "$position", "$sort", "$slice");

    static Push parse(BsonValue operand, BsonOrder order) {
        if (!(operand instanceof BsonDocument clauses) || !clauses.containsKey("$each")) {
            return new Push(List.of(operand), Integer.MAX_VALUE, null, Integer.MAX_VALUE);
        }
        if (!CLAUSES.containsAll(clauses.keySet())) {
            throw BAD_VALUE.error("Unrecognized clause in $push: " + Sets.difference(clauses.keySet(), CLAUSES));
        }
        if (!(clauses.get("$each") instanceof BsonArray values)) {
            throw BAD_VALUE.error("The argument to $each in $push must be an array but it was of type: "
                    + Types.name(clauses.get("$each")));
        }
        BsonValue sort = clauses.get("$sort");
        return new Push(
                values,
                integer(clauses, "$position"),
                sort == null ? null : sortOrder(sort, order),
                integer(clauses, "$slice"));
    }

    private static long integer(BsonDocument clauses, String name) {
        Long value = Numerics.exactLong(clauses.get(name, new BsonInt32(Integer.MAX_VALUE)));
        if (value == null) {
            throw BAD_VALUE.error(
                    "The value for " + name + " must be an integer value, not " + Values.quote(clauses.get(name)));
        }
        return Ints.saturatedCast(value);
    }

    private static Comparator<BsonValue> sortOrder(BsonValue source, BsonOrder order) {
        if (!(source instanceof BsonDocument fields)) {
            return directed(order, source);
        }
        return fields.entrySet().stream()
                .map(field -> directed(byField(DottedPath.of(field.getKey()), order), field.getValue()))
                .reduce(Comparator::thenComparing)
                .orElseThrow(() -> BAD_VALUE.error("The $sort pattern is empty when it should be a set of fields."));
    }

    private static Comparator<BsonValue> byField(DottedPath path, BsonOrder order) {
        if (path.parts().contains("")) {
            throw BAD_VALUE.error("The $sort field '" + path + "' has an empty part");
        }
        Function<BsonValue, BsonValue> key = element -> element instanceof BsonDocument document
                ? requireNonNullElse(path.get(document), BsonNull.VALUE)
                : BsonNull.VALUE;
        return Comparator.comparing(key, order);
    }

    private static Comparator<BsonValue> directed(Comparator<BsonValue> ascending, BsonValue direction) {
        Long sign = Numerics.exactLong(direction);
        if (sign == null || (sign != 1 && sign != -1)) {
            throw BAD_VALUE.error(
                    "The $sort is invalid: use 1/-1 to sort the whole element, or {field:1/-1} to sort embedded fields");
        }
        return sign == 1 ? ascending : ascending.reversed();
    }

    @Override
    public void apply(Slot slot) {
        List<BsonValue> elements = new ArrayList<>(ArrayOperators.arrayIn(slot, "$push", BAD_VALUE));
        elements.addAll(offset(position, elements.size()), values);
        if (sort != null) {
            elements.sort(sort);
        }
        int cut = offset(slice, elements.size());
        slot.set(new BsonArray(slice < 0 ? elements.subList(cut, elements.size()) : elements.subList(0, cut)));
    }

    private static int offset(long signed, int size) {
        return (int) (signed < 0 ? Math.max(0, size + signed) : Math.min(signed, size));
    }
}

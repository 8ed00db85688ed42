package io.pentacosm.mongo.update;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static io.pentacosm.mongo.error.ErrorCode.QUERY_FEATURE_NOT_ALLOWED;
import static io.pentacosm.mongo.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.error.ErrorCode;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.filter.FilterParser;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.ValueKey;
import io.pentacosm.mongo.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** The update operators on arrays, but for {@link Push}. */
record ArrayOperators(QueryContext context) {
    Modifier addToSet(BsonValue operand) {
        List<BsonValue> values = operand instanceof BsonDocument clauses
                        && Values.firstName(clauses).equals("$each")
                ? each(clauses)
                : List.of(operand);
        return slot -> {
            BsonArray array = arrayIn(slot, "$addToSet", BAD_VALUE);
            Set<ValueKey> present =
                    array.stream().map(context.order()::key).collect(Collectors.toCollection(HashSet::new));
            for (BsonValue value : values) {
                if (present.add(context.order().key(value))) {
                    array.add(value);
                }
            }
            slot.set(array);
        };
    }

    private static BsonArray each(BsonDocument clauses) {
        if (!(clauses.get("$each") instanceof BsonArray values)) {
            throw TYPE_MISMATCH.error("The argument to $each in $addToSet must be an array but it was of type "
                    + Types.name(clauses.get("$each")));
        }
        if (clauses.size() > 1) {
            throw BAD_VALUE.error("Found unexpected fields after $each in $addToSet: " + Values.quote(clauses));
        }
        return values;
    }

    static Modifier pop(BsonValue operand) {
        Long end = Numerics.exactLong(operand);
        if (end == null || (end != 1 && end != -1)) {
            throw FAILED_TO_PARSE.error("$pop expects 1 or -1, found: " + Values.quote(operand));
        }
        return slot -> {
            slot.checkViable();
            BsonArray array = arrayIn(slot, "$pop", TYPE_MISMATCH);
            if (!array.isEmpty()) {
                array.remove(end == 1 ? array.size() - 1 : 0);
            }
        };
    }

    Modifier pull(BsonValue operand) {
        if (operand.isRegularExpression() || FilterParser.isFieldOperators(operand)) {
            Filter condition = Filter.parse(new BsonDocument("element", operand), context);
            return removing("$pull", element -> condition.matches(new BsonDocument("element", element)));
        }
        if (operand instanceof BsonDocument fields) {
            Filter filter = Filter.parse(fields, context);
            if (filter.descendants().anyMatch(Filter.Whole.class::isInstance)) {
                throw QUERY_FEATURE_NOT_ALLOWED.error("Operators on the whole document are not allowed in $pull");
            }
            return removing("$pull", element -> element.isDocument() && filter.matches(element));
        }
        return removing("$pull", element -> context.order().equal(element, operand));
    }

    Modifier pullAll(BsonValue operand) {
        if (!(operand instanceof BsonArray values)) {
            throw BAD_VALUE.error("$pullAll requires an array argument but was given a " + Types.name(operand));
        }
        Set<ValueKey> unwanted = values.stream().map(context.order()::key).collect(Collectors.toSet());
        return removing("$pullAll", element -> unwanted.contains(context.order().key(element)));
    }

    private static Modifier removing(String operator, Predicate<BsonValue> unwanted) {
        return slot -> {
            slot.checkViable();
            if (slot.get() != null) {
                slot.set(new BsonArray(arrayIn(slot, operator, BAD_VALUE).stream()
                        .filter(unwanted.negate())
                        .toList()));
            }
        };
    }

    /** The array in the slot, or a new one if the slot is empty. */
    static BsonArray arrayIn(Slot slot, String operator, ErrorCode otherwise) {
        if (requireNonNullElse(slot.get(), new BsonArray()) instanceof BsonArray array) {
            return array;
        }
        throw otherwise.error("Cannot apply " + operator + " to a non-array field. The field " + slot.describe()
                + " is of type " + Types.name(slot.get()));
    }
}

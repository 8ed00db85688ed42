package io.pentacosm.mongo.aggregation;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.expression.date.DateUnit;
import io.pentacosm.mongo.expression.date.Zone;
import io.pentacosm.mongo.expression.number.Arithmetic;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.Numerics;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonInt32;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The sequence that {@code $densify} completes: between given bounds, over the full range of the input, or else over each partition's.
 *
 * @param unit null for a sequence of numbers
 */
record DensifyRange(
        BsonNumber step,
        @Nullable DateUnit unit,
        boolean full,
        @Nullable BsonValue lower,
        @Nullable BsonValue upper) {
    static DensifyRange parse(Arguments range) {
        range.allowOnly("step", "unit", "bounds");
        BsonNumber step = range.required("step", range.number("step"));
        BsonValue bounds = range.required("bounds", range.value("bounds"));
        if (Numerics.compare(step, new BsonInt32(0)) <= 0) {
            throw MongoError.at(
                    5733401, "The step parameter in a range statement must be a strictly positive numeric value");
        }
        DateUnit unit = range.has("unit") ? DateUnit.parse(range.requiredString("unit")) : null;
        if (unit != null && Numerics.exactLong(step) == null) {
            throw MongoError.at(
                    6586400,
                    "The step parameter in a range statement must be a whole number when densifying a date range");
        }
        if (bounds instanceof BsonArray pair) {
            checkBounds(pair, step, unit);
            return new DensifyRange(step, unit, false, pair.get(0), pair.get(1));
        }
        if (!(bounds instanceof BsonString name) || !Set.of("full", "partition").contains(name.getValue())) {
            throw MongoError.at(
                    bounds.isString() ? 5946802 : 5733404,
                    "Bounds must be 'full', 'partition', or an ascending array of two numbers or two dates");
        }
        return new DensifyRange(step, unit, name.getValue().equals("full"), null, null);
    }

    private static void checkBounds(BsonArray pair, BsonNumber step, @Nullable DateUnit unit) {
        String rule = "A bounding array must be an ascending array of either two dates or two numbers";
        if (pair.size() != 2) {
            throw MongoError.at(5733403, rule);
        }
        BsonValue lower = pair.get(0);
        BsonValue upper = pair.get(1);
        if (BsonOrder.SIMPLE.compare(lower, upper) > 0) {
            throw MongoError.at(5733402, rule);
        }
        if (lower instanceof BsonNumber) {
            if (unit != null || !(upper instanceof BsonNumber)) {
                throw MongoError.at(
                        unit != null ? 5733409 : 5733406, rule + ", and numeric bounds may not have a unit");
            }
            if (lower.getBsonType() != upper.getBsonType() || lower.getBsonType() != step.getBsonType()) {
                throw MongoError.at(5876900, "Upper bound, lower bound, and step must all have the same type");
            }
        } else if (!lower.isDateTime() || !upper.isDateTime()) {
            throw MongoError.at(lower.isDateTime() ? 5733405 : 5946800, rule);
        } else if (unit == null) {
            throw MongoError.at(5733410, "A bounding array of dates must specify a unit");
        }
    }

    void check(BsonValue value) {
        if (!value.isDateTime() && !(value instanceof BsonNumber)) {
            throw MongoError.at(5733201, "Densify field type must be numeric or a date");
        }
        if (value.isDateTime() != (unit != null)) {
            throw MongoError.at(6053600, "$densify needs a unit for dates, and none for numbers");
        }
    }

    BsonValue after(BsonValue value) {
        return unit == null
                ? Arithmetic.add((BsonNumber) value, step)
                : new BsonDateTime(unit.add(value.asDateTime().getValue(), Numerics.clampedLong(step), Zone.UTC));
    }
}

package io.pentacosm.mongo.aggregation.window;

import static io.pentacosm.mongo.error.ErrorCode.TYPE_MISMATCH;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.number.Arithmetic;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.Types;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $linearFill}: a null becomes the value on the line between its nearest neighbours that have one. */
final class LinearFill implements WindowFunction {
    private final Partition rows;
    private final Expression input;
    private final SortKey key;
    private @Nullable BsonValue previousKey;
    private @Nullable BsonNumber knownX;
    private @Nullable BsonNumber knownY;
    private long nextKnown;

    LinearFill(Partition rows, Expression input, SortKey key) {
        this.rows = rows;
        this.input = input;
        this.key = key;
    }

    @Override
    public BsonValue at(long position) {
        BsonValue along = key.of(rows.get(position));
        BsonNumber x = x(position);
        if (previousKey != null && Types.rank(previousKey) != Types.rank(along)) {
            throw TYPE_MISMATCH.error("$linearFill cannot sort by both numbers and dates");
        }
        if (BsonOrder.SIMPLE.equal(previousKey, along)) {
            throw MongoError.at(6050106, "There can be no repeated values in the sort field");
        }
        previousKey = along;
        BsonNumber y = y(position);
        if (y == null) {
            return knownX == null || knownY == null ? BsonNull.VALUE : interpolate(position, x, knownX, knownY);
        }
        knownX = x;
        knownY = y;
        return y;
    }

    private BsonValue interpolate(long position, BsonNumber x, BsonNumber fromX, BsonNumber fromY) {
        for (nextKnown = Math.max(nextKnown, position); rows.has(nextKnown); nextKnown++) {
            BsonNumber toY = y(nextKnown);
            if (toY != null) {
                BsonNumber slope =
                        Arithmetic.divide(Arithmetic.subtract(toY, fromY), Arithmetic.subtract(x(nextKnown), fromX));
                return Arithmetic.add(fromY, Arithmetic.multiply(Arithmetic.subtract(x, fromX), slope));
            }
        }
        return BsonNull.VALUE;
    }

    private BsonNumber x(long position) {
        BsonNumber x = SortKey.asNumber(key.of(rows.get(position)));
        if (x == null) {
            throw TYPE_MISMATCH.error("Value of the sortBy field must be numeric or a date");
        }
        return x;
    }

    private @Nullable BsonNumber y(long position) {
        BsonValue value = input.evaluate(rows.get(position));
        if (!Types.isNullish(value) && !(value instanceof BsonNumber)) {
            throw TYPE_MISMATCH.error("Value to be filled must be numeric or nullish, but found " + Types.name(value));
        }
        return value instanceof BsonNumber number ? number : null;
    }
}

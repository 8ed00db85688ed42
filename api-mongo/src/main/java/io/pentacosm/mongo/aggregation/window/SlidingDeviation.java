package io.pentacosm.mongo.aggregation.window;

import io.pentacosm.mongo.expression.accumulator.Accumulator;
import io.pentacosm.mongo.value.Numerics;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A standard deviation as MongoDB gives it where rows leave the window: null rather than NaN, and the int 0 for one value. */
final class SlidingDeviation implements Accumulator {
    private final Accumulator deviation;
    private long count;
    private boolean finite = true;

    SlidingDeviation(Accumulator deviation) {
        this.deviation = deviation;
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (value instanceof BsonNumber number) {
            count++;
            finite &= Numerics.isFinite(number);
            deviation.add(number);
        }
    }

    @Override
    public BsonValue result() {
        BsonValue result = finite ? deviation.result() : BsonNull.VALUE;
        return count == 1 && result.isDouble() ? new BsonInt32(0) : result;
    }
}

package io.pentacosm.mongo.expression.accumulator;

import io.pentacosm.mongo.value.Numerics;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $stdDevPop} and {@code $stdDevSamp}, by Welford's method. */
final class Deviation implements Accumulator {
    private final boolean sample;
    private long count;
    private double mean;
    private double squares;

    Deviation(boolean sample) {
        this.sample = sample;
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (value instanceof BsonNumber number) {
            double real = Numerics.toDouble(number);
            double distance = real - mean;
            count++;
            mean += distance / (double) count;
            squares += distance * (real - mean);
        }
    }

    @Override
    public BsonValue result() {
        long freedom = sample ? count - 1 : count;
        return freedom <= 0 ? BsonNull.VALUE : new BsonDouble(Math.sqrt(squares / (double) freedom));
    }
}

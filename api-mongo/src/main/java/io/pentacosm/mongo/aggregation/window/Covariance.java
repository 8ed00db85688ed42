package io.pentacosm.mongo.aggregation.window;

import io.pentacosm.mongo.expression.accumulator.Accumulator;
import io.pentacosm.mongo.expression.accumulator.Sum;
import io.pentacosm.mongo.expression.number.Arithmetic;
import io.pentacosm.mongo.value.Numerics;
import org.bson.BsonArray;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $covariancePop} and {@code $covarianceSamp} of pairs of numbers. Any other input is ignored. */
final class Covariance implements Accumulator {
    private final boolean sample;
    private final Sum sumOfX = new Sum();
    private final Sum sumOfY = new Sum();
    private final Sum products = new Sum();
    private final Sum notFinite = new Sum();
    private long count;

    Covariance(boolean sample) {
        this.sample = sample;
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (!(value instanceof BsonArray pair
                && pair.size() == 2
                && pair.get(0) instanceof BsonNumber x
                && pair.get(1) instanceof BsonNumber y)) {
            return;
        }
        if (!Numerics.isFinite(x) || !Numerics.isFinite(y)) {
            notFinite.add(Arithmetic.add(x, y));
            return;
        }
        BsonNumber distanceOfX = Arithmetic.subtract(x, mean(sumOfX));
        count++;
        sumOfX.add(x);
        sumOfY.add(y);
        products.add(Arithmetic.multiply(distanceOfX, Arithmetic.subtract(y, mean(sumOfY))));
    }

    private BsonNumber mean(Sum sum) {
        return Arithmetic.divide(sum.result(), new BsonInt64(Math.max(1, count)));
    }

    @Override
    public BsonValue result() {
        long freedom = sample ? count - 1 : count;
        if (!sample && count == 1) {
            return new BsonDouble(0);
        }
        if (freedom <= 0) {
            return BsonNull.VALUE;
        }
        return Numerics.isFinite(notFinite.result())
                ? Arithmetic.divide(products.result(), new BsonDouble((double) freedom))
                : notFinite.result();
    }
}

package io.pentacosm.mongo.expression.accumulator;

import io.pentacosm.mongo.expression.number.Arithmetic;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $avg}. */
final class Average implements Accumulator {
    private final Sum sum = new Sum();

    @Override
    public void add(@Nullable BsonValue value) {
        sum.add(value);
    }

    @Override
    public boolean remove(@Nullable BsonValue oldest) {
        return sum.remove(oldest);
    }

    @Override
    public BsonValue result() {
        return sum.count() == 0 ? BsonNull.VALUE : Arithmetic.divide(sum.result(), new BsonInt64(sum.count()));
    }
}

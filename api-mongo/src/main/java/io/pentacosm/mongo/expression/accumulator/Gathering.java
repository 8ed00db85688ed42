package io.pentacosm.mongo.expression.accumulator;

import static io.pentacosm.mongo.error.ErrorCode.TYPE_MISMATCH;

import io.pentacosm.mongo.expression.Footprint;
import io.pentacosm.mongo.value.Types;
import java.util.Collection;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The accumulators that gather all their values, or the elements of them, into a list or a set. */
final class Gathering implements Accumulator {
    private final String name;
    private final Collection<BsonValue> values;
    private final boolean opensArrays;
    private final Footprint footprint;

    Gathering(String name, Collection<BsonValue> values, boolean opensArrays) {
        this.name = name;
        this.values = values;
        this.opensArrays = opensArrays;
        this.footprint = new Footprint(name);
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (value == null) {
            return;
        }
        if (!opensArrays) {
            keep(value);
        } else if (value instanceof BsonArray array) {
            array.forEach(this::keep);
        } else {
            throw TYPE_MISMATCH.error(name + " requires array inputs, but found " + Types.name(value));
        }
    }

    private void keep(BsonValue value) {
        if (values.add(value)) {
            footprint.add(value);
        }
    }

    @Override
    public BsonValue result() {
        return new BsonArray(List.copyOf(values));
    }

    @Override
    public long bytes() {
        return footprint.bytes();
    }
}

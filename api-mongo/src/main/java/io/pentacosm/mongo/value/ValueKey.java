package io.pentacosm.mongo.value;

import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A value that hashes and compares by a {@link BsonOrder}. Being comparable keeps colliding keys from slowing a table. */
public record ValueKey(@Nullable BsonValue value, BsonOrder order) implements Comparable<ValueKey> {
    @Override
    public int compareTo(ValueKey other) {
        return order.compare(value, other.value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueKey key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return order.hash(value);
    }
}

package io.pentacosm.mongo.expression.accumulator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.expression.Footprint;
import io.pentacosm.mongo.value.Types;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.bson.BsonArray;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Keeps the first or last few values of an order, in which values that tie stand as they came. */
final class BestValues implements Accumulator {
    enum Input {
        ANY,
        NOT_NULL,
        /** Pairs of a sort key and the value to give back. */
        PAIRS,
        /** Pairs, of which the result is the one best value rather than an array. */
        ONE_PAIR
    }

    private record Entry(BsonValue value, long arrival) {}

    private final long count;
    private final boolean keepsLast;
    private final Input input;
    private final NavigableSet<Entry> kept;
    private final Footprint footprint;
    private long arrivals;

    BestValues(String name, long count, Comparator<BsonValue> order, boolean keepsLast, Input input) {
        this.count = count;
        this.keepsLast = keepsLast;
        this.input = input;
        this.kept = new TreeSet<>(Comparator.comparing(Entry::value, order).thenComparingLong(Entry::arrival));
        this.footprint = new Footprint(name);
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (input == Input.NOT_NULL && Types.isNullish(value)) {
            return;
        }
        kept.add(new Entry(footprint.add(requireNonNullElse(value, BsonNull.VALUE)), arrivals++));
        if (kept.size() > count) {
            Entry dropped = requireNonNull(keepsLast ? kept.pollFirst() : kept.pollLast());
            footprint.addBytes(-Footprint.of(dropped.value()));
        }
    }

    @Override
    public BsonValue result() {
        boolean paired = input == Input.PAIRS || input == Input.ONE_PAIR;
        List<BsonValue> values = kept.stream()
                .map(entry -> paired ? entry.value().asArray().get(1) : entry.value())
                .toList();
        if (input == Input.ONE_PAIR) {
            return values.isEmpty() ? BsonNull.VALUE : values.get(0);
        }
        return new BsonArray(values);
    }

    @Override
    public long bytes() {
        return footprint.bytes();
    }
}

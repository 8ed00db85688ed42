package io.pentacosm.mongo.aggregation.window;

import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A function of the rows in a window, whose two ends only move forward. */
abstract class SlidingWindow implements WindowFunction {
    final Partition rows;
    final Window window;

    private long start;
    private long end;
    private @Nullable BsonValue result;

    SlidingWindow(Partition rows, Window window) {
        this.rows = rows;
        this.window = window;
    }

    /** The value over the positions from {@code from} up to, but without, {@code to}. */
    abstract BsonValue over(long from, long to);

    @Override
    public final BsonValue at(long position) {
        long newStart = window.start(rows, position, start);
        long newEnd = window.end(rows, position, end);
        if (result == null || newStart != start || newEnd != end) {
            result = over(newStart, Math.max(newStart, newEnd));
        }
        start = newStart;
        end = newEnd;
        return result;
    }

    @Override
    public long earliestNeeded(long position) {
        return Math.min(start, end);
    }

    long end() {
        return end;
    }
}

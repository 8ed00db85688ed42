package io.pentacosm.mongo.aggregation.window;

import static java.util.Objects.requireNonNull;

import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Footprint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one partition by position. It reads ahead only as far as it is asked, and holds only what is still needed. */
final class Partition {
    private static final int ROW_BYTES = 100;

    private final DocumentStream source;
    private final List<@Nullable Row> held = new ArrayList<>();
    private final Footprint footprint = new Footprint("A window of $setWindowFields");

    /** The position of the first entry of {@link #held}. */
    private long offset;

    private long released;

    Partition(DocumentStream source) {
        this.source = source;
    }

    boolean has(long position) {
        return position >= 0 && clamp(position + 1) > position;
    }

    /** The end of a range of positions, or the number of rows if that is less. */
    long clamp(long end) {
        while (offset + held.size() < end) {
            Row row = source.next();
            if (row == null) {
                return offset + held.size();
            }
            footprint.addBytes(ROW_BYTES + Footprint.of(row.document()));
            held.add(row);
        }
        return Math.max(0, end);
    }

    /** A row that the partition {@link #has}. */
    Row get(long position) {
        return requireNonNull(held.get((int) (position - offset)));
    }

    void releaseBefore(long position) {
        for (; released < position; released++) {
            footprint.addBytes(-ROW_BYTES - Footprint.of(get(released).document()));
            held.set((int) (released - offset), null);
        }
        if (released - offset > held.size() / 2) {
            held.subList(0, (int) (released - offset)).clear();
            offset = released;
        }
    }
}

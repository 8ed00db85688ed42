package io.pentacosm.nosql.query;

import com.google.common.collect.AbstractIterator;
import io.pentacosm.nosql.sql.InputItem;
import org.jspecify.annotations.Nullable;

/** The items that one run of a query reads: at least those that can match it. */
interface ItemSource {

    /** Whether scans come in the order of the query's {@code ORDER BY}. */
    boolean isOrdered();

    /** Starts at a {@link Scan#position}, or at the beginning if that is empty. */
    Scan scan(byte[] position);

    /** All the items, for a query that reads them all before it answers. */
    default Iterable<InputItem> all() {
        return () -> new AbstractIterator<InputItem>() {
            private final Scan scan = scan(new byte[0]);

            @Override
            protected @Nullable InputItem computeNext() {
                InputItem item = scan.next();
                return item == null ? endOfData() : item;
            }
        };
    }

    /** What the scans so far have read. */
    Reads reads();

    interface Scan {
        @Nullable
        InputItem next();

        /** Where a later scan finds the item that {@link #next} would return. */
        byte[] position();
    }

    /** How many items were loaded, how many bytes they had, and how long that took. */
    record Reads(long items, long bytes, long nanos, IndexUse indexes) {}
}

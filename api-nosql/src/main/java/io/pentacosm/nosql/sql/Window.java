package io.pentacosm.nosql.sql;

import com.google.common.collect.Maps;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.value.SortKey;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries with the lowest keys from some key on, as many as a count and the memory budget allow. It lets a sort or
 * a grouping of any size be read piece by piece: a key that is dropped is never admitted again, so what is kept is whole.
 */
final class Window<T> {
    static final long BUDGET_BYTES = 32L << 20;

    private static final int BYTES_PER_ENTRY = 160;

    private record Entry<T>(T value, long bytes) {}

    private final NavigableMap<SortKey, Entry<T>> entries = new TreeMap<>();
    private final SortKey from;
    private final long needed;
    private final long wanted;
    private long bytes;
    private @Nullable SortKey lowestDropped;

    /** If fewer than {@code needed} entries fit the budget, the query fails. */
    Window(SortKey from, long needed, long wanted) {
        this.from = from;
        this.needed = needed;
        this.wanted = wanted;
    }

    /** A window that holds everything or fails. */
    static <T> Window<T> whole() {
        return new Window<>(SortKey.FIRST, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    static void checkBudget(long bytes) {
        if (bytes > BUDGET_BYTES) {
            throw NoSqlException.badRequest("The query needs more than " + (BUDGET_BYTES >> 20)
                    + " MB of memory for its groups or distinct values.");
        }
    }

    boolean admits(SortKey key) {
        return key.compareTo(from) >= 0 && (lowestDropped == null || key.compareTo(lowestDropped) < 0);
    }

    @Nullable
    T get(SortKey key) {
        Entry<T> entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** Adds or replaces the entry for a key that the window admits. */
    void put(SortKey key, T value, long valueBytes) {
        Entry<T> entry = new Entry<>(value, valueBytes + key.length() + BYTES_PER_ENTRY);
        Entry<T> replaced = entries.put(key, entry);
        bytes += entry.bytes() - (replaced == null ? 0 : replaced.bytes());
        while (entries.size() > wanted || (bytes > BUDGET_BYTES && entries.size() > needed)) {
            Map.Entry<SortKey, Entry<T>> last = entries.pollLastEntry();
            bytes -= last.getValue().bytes();
            lowestDropped = last.getKey();
        }
        checkBudget(bytes);
    }

    long needed() {
        return needed;
    }

    /** In the order of their keys. */
    Map<SortKey, T> entries() {
        return Maps.transformValues(entries, Entry::value);
    }

    /** Whether entries follow those that are kept. */
    boolean hasMore() {
        return lowestDropped != null;
    }
}

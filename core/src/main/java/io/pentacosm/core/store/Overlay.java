package io.pentacosm.core.store;

import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Scans the store as it would be with some writes applied. */
public final class Overlay {
    /** The arguments of {@link StoreReader#scan}. */
    public record Scan(long shard, ByteRange range, boolean reverse, int limit) {}

    /** Gives a key's value from a pending write and the stored value; null is absent. */
    public interface Resolver<W> {
        byte @Nullable [] resolve(W write, byte @Nullable [] stored);
    }

    private Overlay() {}

    public static <W> StoreReader.Page scan(
            StoreReader base, NavigableMap<byte[], W> pending, Resolver<W> resolver, Scan scan) {
        ByteRange rest = scan.range();
        while (!rest.isEmpty()) {
            StoreReader.Page stored = base.scan(scan.shard(), rest, scan.reverse(), scan.limit());
            NavigableMap<byte[], W> writes = within(pending, covered(rest, stored, scan.reverse()), scan.reverse());
            if (writes.isEmpty()) {
                return stored;
            }
            StoreReader.Page merged = merge(stored, writes, resolver, scan);
            if (!merged.entries().isEmpty() || !merged.more()) {
                return merged;
            }
            rest = rest.beyond(stored.lastKey(), scan.reverse());
        }
        return new StoreReader.Page(List.of(), false);
    }

    /** The part of the range that the page has read in full. */
    public static ByteRange covered(ByteRange range, StoreReader.Page page, boolean reverse) {
        if (!page.more()) {
            return range;
        }
        return reverse
                ? new ByteRange(page.lastKey(), range.to())
                : new ByteRange(range.from(), Bytes.justAfter(page.lastKey()));
    }

    private static <W> NavigableMap<byte[], W> within(
            NavigableMap<byte[], W> pending, ByteRange range, boolean reverse) {
        NavigableMap<byte[], W> writes = pending.subMap(range.from(), true, range.to(), false);
        return reverse ? writes.descendingMap() : writes;
    }

    private static <W> StoreReader.Page merge(
            StoreReader.Page stored, NavigableMap<byte[], W> writes, Resolver<W> resolver, Scan scan) {
        Comparator<byte[]> order = scan.reverse() ? Bytes.ORDER.reversed() : Bytes.ORDER;
        Deque<StoreReader.Entry> old = new ArrayDeque<>(stored.entries());
        List<StoreReader.Entry> entries = new ArrayList<>();
        for (Map.Entry<byte[], W> write : writes.entrySet()) {
            while (!old.isEmpty() && order.compare(old.getFirst().key(), write.getKey()) < 0) {
                entries.add(old.removeFirst());
            }
            boolean replaces = !old.isEmpty() && Arrays.equals(old.getFirst().key(), write.getKey());
            byte[] value = resolver.resolve(
                    write.getValue(), replaces ? old.removeFirst().value() : null);
            if (value != null) {
                entries.add(new StoreReader.Entry(write.getKey(), value));
            }
            if (entries.size() > scan.limit()) {
                break;
            }
        }
        entries.addAll(old);
        return entries.size() > scan.limit()
                ? new StoreReader.Page(entries.subList(0, scan.limit()), true)
                : new StoreReader.Page(entries, stored.more());
    }
}

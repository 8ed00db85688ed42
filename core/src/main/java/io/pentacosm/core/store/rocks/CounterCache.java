package io.pentacosm.core.store.rocks;

import io.pentacosm.core.store.CommitGroup;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteKey;
import io.pentacosm.core.value.ByteRange;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The committing thread's reader, which remembers the counters that it has written. Each commit adds to a dozen, mostly
 * the same ones, and no one else writes the store.
 */
final class CounterCache implements StoreReader {
    private static final int MAX_COUNTERS = 20_000;

    private final StoreReader store;
    private final Map<Long, Map<ByteKey, Counter>> byShard = new HashMap<>();
    private int size;

    CounterCache(StoreReader store) {
        this.store = store;
    }

    @Override
    public byte @Nullable [] get(long shard, byte[] key) {
        Counter counter = byShard.getOrDefault(shard, Map.of()).get(new ByteKey(key));
        return counter != null ? counter.encode() : store.get(shard, key);
    }

    @Override
    public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
        return store.scan(shard, range, reverse, limit);
    }

    /** Takes in a group that has been written. Counters change only by addition, or by being deleted with their range. */
    void update(long shard, CommitGroup.Shard written) {
        if (size > MAX_COUNTERS
                || !written.deletedRanges().isEmpty()
                || !written.discardedRanges().isEmpty()) {
            byShard.clear();
            size = 0;
        } else if (!written.counters().isEmpty()) {
            Map<ByteKey, Counter> counters = byShard.computeIfAbsent(shard, unused -> new HashMap<>());
            size -= counters.size();
            counters.putAll(written.counters());
            size += counters.size();
        }
    }
}

package io.pentacosm.core.store;

import io.pentacosm.core.value.ByteRange;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** Guards and writes, in one or more shards, that succeed or fail together. */
public final class Commit {
    /** Every key that a commit can write. */
    public static final ByteRange WHOLE_SHARD = new ByteRange(new byte[] {0}, new byte[] {(byte) 0xFF});

    private final SortedMap<Long, ShardWrite> shards = new TreeMap<>();

    public ShardWrite shard(long shard) {
        return shards.computeIfAbsent(shard, unused -> new ShardWrite());
    }

    /** In ascending order, which is the order to lock them in. */
    public SortedMap<Long, ShardWrite> shards() {
        return Collections.unmodifiableSortedMap(shards);
    }

    /** About how many rows this writes. */
    public long rows() {
        return shards.values().stream().mapToLong(ShardWrite::rows).sum();
    }

    boolean deletesRanges() {
        return shards.values().stream()
                .anyMatch(write -> !write.deletedRanges.isEmpty() || !write.discardedRanges.isEmpty());
    }
}

package io.pentacosm.core.store;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.pentacosm.core.value.ByteKey;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides a run of commits, one after another, against a state that nothing else is changing, and gathers the writes of
 * those that succeed, so that an engine can make them durable with one sync.
 */
public final class CommitGroup implements StoreReader {
    private static final long MAX_BYTES = 8 << 20;
    private static final int MAX_COMMITS = 512;

    private final StoreReader base;
    private final ToLongFunction<Long> lastSequence;
    private final Map<Long, Shard> shards = new HashMap<>();
    private long sizeInBytes;
    private int commits;
    private boolean closed;

    /** What the group does to one shard: first the range deletes, then the puts. */
    public static final class Shard {
        private final List<ByteRange> deletedRanges = new ArrayList<>(0);
        private final List<ByteRange> discardedRanges = new ArrayList<>(0);
        private final Map<ByteKey, ShardWrite.Put> puts = new LinkedHashMap<>();
        private long sequence;

        /** The same puts in order, from the first range guard on. Most groups have none. */
        private @Nullable NavigableMap<byte[], ShardWrite.Put> sorted;

        public List<ByteRange> deletedRanges() {
            return deletedRanges;
        }

        public List<ByteRange> discardedRanges() {
            return discardedRanges;
        }

        /** The last put of each key. */
        public Map<ByteKey, ShardWrite.Put> puts() {
            return puts;
        }

        public boolean deletesRanges() {
            return !deletedRanges.isEmpty() || !discardedRanges.isEmpty();
        }

        /** The shard's new last sequence number, or 0 if it has not moved. */
        public long sequence() {
            return sequence;
        }

        private void put(ShardWrite.Put put) {
            puts.put(new ByteKey(put.key()), put);
            if (sorted != null) {
                sorted.put(put.key(), put);
            }
        }

        private NavigableMap<byte[], ShardWrite.Put> sorted() {
            if (sorted == null) {
                sorted = new TreeMap<>(Bytes.ORDER);
                for (ShardWrite.Put put : puts.values()) {
                    sorted.put(put.key(), put);
                }
            }
            return sorted;
        }
    }

    public CommitGroup(StoreReader base, ToLongFunction<Long> lastSequence) {
        this.base = base;
        this.lastSequence = lastSequence;
    }

    /** Whether the commit may join. One that deletes ranges stands alone. */
    public boolean hasRoomFor(Commit commit) {
        return commits == 0 || (!closed && commits < MAX_COMMITS && sizeInBytes < MAX_BYTES && !commit.deletesRanges());
    }

    /** The commit's outcome, which holds once the group's writes are durable. If this throws, give up the whole group. */
    public Outcome add(Commit commit) {
        commits++;
        closed = commit.deletesRanges();
        for (Map.Entry<Long, ShardWrite> part : commit.shards().entrySet()) {
            Outcome refusal = check(part.getKey(), part.getValue());
            if (refusal != null) {
                return refusal;
            }
        }
        Map<Long, Long> sequences = new HashMap<>();
        commit.shards().forEach((shard, write) -> {
            apply(shard, write);
            if (!write.changes.isEmpty()) {
                sequences.put(shard, shard(shard).sequence);
            }
        });
        return new Outcome.Committed(sequences);
    }

    public Map<Long, Shard> shards() {
        return shards;
    }

    @Override
    public byte @Nullable [] get(long shard, byte[] key) {
        ShardWrite.Put put = shard(shard).puts.get(new ByteKey(key));
        return put != null ? put.value() : base.get(shard, key);
    }

    @Override
    public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
        return Overlay.scan(
                base,
                shard(shard).sorted(),
                (put, stored) -> put.value(),
                new Overlay.Scan(shard, range, reverse, limit));
    }

    private @Nullable Outcome check(long shard, ShardWrite write) {
        for (Guard guard : write.guards) {
            if (!guard.holds(this, shard)) {
                return new Outcome.Conflicted();
            }
        }
        for (ShardWrite.Addition addition : write.additions) {
            long growth = addition.delta().bytes();
            if (growth > 0
                    && addition.maxBytes() != Long.MAX_VALUE
                    && growth
                            > addition.maxBytes()
                                    - counter(shard, addition.key()).bytes()) {
                return new Outcome.OverLimit();
            }
        }
        return null;
    }

    private void apply(long shard, ShardWrite write) {
        Shard state = shard(shard);
        sizeInBytes += write.sizeInBytes();
        state.deletedRanges.addAll(write.deletedRanges);
        state.discardedRanges.addAll(write.discardedRanges);
        write.puts.forEach(state::put);
        state.sequence = Math.max(state.sequence, write.restoredSequence);
        for (ShardWrite.Addition addition : write.additions) {
            state.put(new ShardWrite.Put(
                    addition.key(),
                    counter(shard, addition.key()).plus(addition.delta()).encode()));
        }
        for (ShardWrite.Change change : write.changes) {
            state.sequence = (state.sequence == 0 ? lastSequence.applyAsLong(shard) : state.sequence) + 1;
            byte[] number = Longs.toByteArray(state.sequence);
            state.put(new ShardWrite.Put(Bytes.concat(change.logPrefix(), number), change.logEntry(), true));
            ShardWrite.Put stamped = change.stamped();
            if (stamped != null) {
                byte[] value = requireNonNull(stamped.value()).clone();
                System.arraycopy(number, 0, value, 0, number.length);
                state.put(new ShardWrite.Put(stamped.key(), value));
            }
        }
    }

    private Counter counter(long shard, byte[] key) {
        return Counter.decode(get(shard, key));
    }

    private Shard shard(long shard) {
        return shards.computeIfAbsent(shard, unused -> new Shard());
    }
}

package io.pentacosm.core.write;

import com.google.common.collect.Iterables;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.Overlay;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteKey;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A transaction's writes, held until commit and laid over its reads, and the guards that its reads need. */
public final class WriteBuffer implements StoreReader {
    private static final long MAX_BYTES = 128L << 20;
    private static final long SMALL_BYTES = 64 << 10;
    private static final int ENTRY_OVERHEAD_BYTES = 100;

    private sealed interface Pending {}

    /** Deferred values are seen by reads, but are put in the commit by whoever made them. */
    private record Value(ShardWrite.Put put, boolean deferred) implements Pending {}

    private record Added(Counter delta, long maxBytes) implements Pending {}

    private static final class Shard {
        final NavigableMap<byte[], Pending> pending = new TreeMap<>(Bytes.ORDER);
        final Map<ByteKey, Guard> guardedKeys = new HashMap<>();
        final List<Guard> guardedRanges = new ArrayList<>(0);
    }

    private final StoreReader base;
    private final boolean guardsReads;
    private final Map<Long, Shard> shards = new HashMap<>();
    private long sizeInBytes;
    private boolean written;
    private long lastReadShard;
    private ShardWrite.@Nullable Put lastRead;
    private boolean foundStoredKey;
    private WriteClaims.@Nullable Holder claims;

    public WriteBuffer(StoreReader base, boolean guardsReads) {
        this.base = base;
        this.guardsReads = guardsReads;
    }

    @Override
    public boolean mayBlock() {
        return base.mayBlock();
    }

    @Override
    public byte @Nullable [] get(long shard, byte[] key) {
        return read(shard, key, guardsReads);
    }

    /** Reads a key, and makes the commit conflict if it changes meanwhile. */
    public byte @Nullable [] getGuarded(long shard, byte[] key) {
        return read(shard, key, true);
    }

    @Override
    public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
        return scan(guardsReads ? new GuardingScans() : base, shard, range, reverse, limit);
    }

    /** The same state, read without guards. */
    public StoreReader unguarded() {
        return new StoreReader() {
            @Override
            public StoreReader withoutOwnWrites() {
                return base;
            }

            @Override
            public boolean mayBlock() {
                return base.mayBlock();
            }

            @Override
            public byte @Nullable [] get(long shard, byte[] key) {
                return read(shard, key, false);
            }

            @Override
            public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
                return WriteBuffer.this.scan(base, shard, range, reverse, limit);
            }
        };
    }

    /** From now on, a write to a guarded key conflicts at once if another has claimed or changed the key. */
    public void claimWritesFor(WriteClaims.Holder holder) {
        claims = holder;
    }

    /** Null deletes. */
    public void put(long shard, byte[] key, byte @Nullable [] value) {
        put(shard, new ShardWrite.Put(key, value));
    }

    void put(long shard, ShardWrite.Put put) {
        set(shard, new Value(put, false));
    }

    void putDeferred(long shard, byte[] key, byte[] value) {
        set(shard, new Value(new ShardWrite.Put(key, value), true));
    }

    void add(long shard, byte[] key, Counter delta, long maxBytes) {
        shard(shard)
                .pending
                .merge(
                        key,
                        new Added(delta, maxBytes),
                        (old, added) -> new Added(((Added) old).delta.plus(delta), maxBytes));
    }

    /** Refuses a write that would take the transaction past its memory limit, or the server past its own. */
    void requireRoomFor(long bytes) {
        if (sizeInBytes + bytes > MAX_BYTES) {
            throw new CoreException(
                    CoreException.Kind.TOO_LARGE,
                    "A transaction may write at most " + (MAX_BYTES >> 20) + " MB, index entries included.");
        }
        if (sizeInBytes > SMALL_BYTES) {
            Heap.requireRoomToKeep();
        }
    }

    static long cost(byte[] key, byte @Nullable [] value) {
        return (long) ENTRY_OVERHEAD_BYTES + key.length + (value == null ? 0 : value.length);
    }

    void yieldTo(WriteClaims others) {
        shards.forEach((number, shard) -> shard.pending.keySet().forEach(key -> others.yieldTo(number, key)));
    }

    long sizeInBytes() {
        return sizeInBytes;
    }

    int shardCount() {
        return shards.size();
    }

    boolean hasWritesIn(long shard) {
        return shards.containsKey(shard) && !shard(shard).pending.isEmpty();
    }

    boolean hasWrites() {
        return written;
    }

    boolean foundStoredKey() {
        return foundStoredKey;
    }

    /**
     * Whether the guarded reads fit one state, for an outcome that no commit will check. Off a snapshot, a write may have
     * come between two of them, so they are made again.
     */
    boolean readOneState() {
        List<Map.Entry<Long, Guard>> guards = new ArrayList<>();
        shards.forEach((number, shard) -> Iterables.concat(shard.guardedKeys.values(), shard.guardedRanges)
                .forEach(guard -> guards.add(Map.entry(number, guard))));
        return guards.size() <= 1
                || guards.stream().allMatch(guard -> guard.getValue().holds(base, guard.getKey()));
    }

    void addTo(Commit commit) {
        shards.forEach((number, shard) -> {
            ShardWrite write = commit.shard(number);
            shard.guardedKeys.values().forEach(write::guard);
            shard.guardedRanges.forEach(write::guard);
            shard.pending.forEach((key, pending) -> {
                if (pending instanceof Value value && !value.deferred) {
                    write.put(value.put);
                } else if (pending instanceof Added added && !added.delta.isZero()) {
                    write.add(new ShardWrite.Addition(key, added.delta, added.maxBytes));
                }
            });
        });
    }

    private void set(long shard, Value value) {
        byte[] key = value.put.key();
        Shard target = shard(shard);
        if (target.pending.put(key, value) == null && claims != null) {
            ByteKey claimed = new ByteKey(key);
            Guard guard = target.guardedKeys.get(claimed);
            if (guard != null) {
                claims.take(shard, claimed, guard);
            }
        }
        sizeInBytes += cost(key, value.put.value());
        written = true;
    }

    private byte @Nullable [] read(long number, byte[] key, boolean guarded) {
        Shard shard = shard(number);
        Pending pending = shard.pending.get(key);
        if (pending instanceof Value value) {
            return value.put.value();
        }
        byte[] stored = readBase(number, key);
        if (guarded) {
            Guard guard = Guard.value(key, stored);
            Guard earlier = shard.guardedKeys.putIfAbsent(new ByteKey(key), guard);
            // Without a snapshot, two reads of a key can differ. Guarding both makes the commit conflict.
            if (earlier instanceof Guard.OfKey first && first.expected() != ((Guard.OfKey) guard).expected()) {
                shard.guardedRanges.add(guard);
            }
        }
        return pending == null ? stored : resolve(pending, stored);
    }

    /** Remembers one value, since an item is usually read and then written. */
    private byte @Nullable [] readBase(long shard, byte[] key) {
        if (lastRead != null && lastReadShard == shard && Arrays.equals(lastRead.key(), key)) {
            return lastRead.value();
        }
        byte[] stored = base.get(shard, key);
        foundStoredKey |= stored != null;
        // An absent key must not push out the item, which may be large.
        if (stored != null || lastRead == null || lastRead.value() == null) {
            lastReadShard = shard;
            lastRead = new ShardWrite.Put(key, stored);
        }
        return stored;
    }

    private Page scan(StoreReader source, long shard, ByteRange range, boolean reverse, int limit) {
        return Overlay.scan(
                source, shard(shard).pending, WriteBuffer::resolve, new Overlay.Scan(shard, range, reverse, limit));
    }

    private static byte @Nullable [] resolve(Pending pending, byte @Nullable [] stored) {
        return pending instanceof Value value
                ? value.put.value()
                : Counter.decode(stored).plus(((Added) pending).delta).encode();
    }

    private Shard shard(long number) {
        return shards.computeIfAbsent(number, unused -> new Shard());
    }

    /** Guards exactly the part of each range that was read. */
    private final class GuardingScans implements StoreReader {
        @Override
        public byte @Nullable [] get(long shard, byte[] key) {
            return getGuarded(shard, key);
        }

        @Override
        public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
            Page page = base.scan(shard, range, reverse, limit);
            shard(shard).guardedRanges.add(Guard.range(Overlay.covered(range, page, reverse), page.entries()));
            return page;
        }
    }
}

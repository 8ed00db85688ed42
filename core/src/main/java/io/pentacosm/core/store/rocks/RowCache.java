package io.pentacosm.core.store.rocks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.core.store.CommitGroup;
import io.pentacosm.core.value.ByteKey;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The present values of the keys that were read lately.
 *
 * <p>Commits reach the store in numbered rounds. While a round is being written, its keys are read past the cache, and
 * afterwards the rows among them take their new values. A row knows since which round it has been unchanged, so it
 * serves later snapshots too.
 */
final class RowCache {
    /** Stands for the round of a reader that has no snapshot. */
    static final long NOW = Long.MAX_VALUE;

    private static final int MAX_VALUE_BYTES = 32 << 10;
    private static final int ABSENCES = 1 << 12;
    private static final int ROW_OVERHEAD_BYTES = 200;

    /** Flat, since each pointer on the way to a row is a miss of the processor's cache. */
    private record Place(long shard, byte[] key, int hash) {
        Place(long shard, ByteKey key) {
            this(shard, key.bytes(), key.hash() ^ Long.hashCode(shard));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && shard == place.shard && Arrays.equals(key, place.key);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private record Row(byte[] value, long sinceRound) {}

    private record Absence(Place place, long sinceRound) {}

    /** The last round that has ended, and the writes of the next if it has begun. */
    private static final class State {
        final long lastRound;
        final Map<Long, CommitGroup.Shard> writing;

        State(long lastRound, Map<Long, CommitGroup.Shard> writing) {
            this.lastRound = lastRound;
            this.writing = writing;
        }

        boolean isWriting(long shard, ByteKey key) {
            CommitGroup.Shard written = writing.get(shard);
            return written != null && (written.deletesRanges() || written.puts().containsKey(key));
        }
    }

    private final Cache<Place, Row> rows = Caffeine.newBuilder()
            .maximumWeight(Heap.CACHE_BYTES)
            .weigher(RowCache::weigh)
            .executor(Runnable::run)
            .build();

    /** Mostly an insert's key, which its guard is about to read again. These just displace each other, which costs less. */
    private final AtomicReferenceArray<Absence> absences = new AtomicReferenceArray<>(ABSENCES);

    /** The first bytes of the keys that were ever read. Index entries are only scanned, so their writes look for no row. */
    private final boolean[] kindsRead = new boolean[1 << Byte.SIZE];

    /** Held to begin a round, and to add a row, so that no row that was read before a round is added after it. */
    private final Object admission = new Object();

    private volatile State state = new State(0, Map.of());

    long lastRound() {
        return state.lastRound;
    }

    /** The value for a reader whose state holds at least the given round. The bytes are shared, and must not change. */
    byte @Nullable [] get(long shard, byte[] key, long round, Supplier<byte @Nullable []> stored) {
        ByteKey hashed = new ByteKey(key);
        State before = state;
        if (before.isWriting(shard, hashed)) {
            return stored.get();
        }
        Place place = new Place(shard, hashed);
        Absence absence = absences.get(slotOf(place));
        if (absence != null && absence.sinceRound <= round && absence.place.equals(place)) {
            return null;
        }
        Row row = rows.getIfPresent(place);
        if (row != null && row.sinceRound <= round) {
            return row.value;
        }
        byte[] value = stored.get();
        if (round >= before.lastRound) {
            synchronized (admission) {
                if (state == before) {
                    admit(place, value, before.lastRound);
                }
            }
        }
        return value;
    }

    /** Runs one round's write to the store. Only the committing thread may call this. */
    void around(Map<Long, CommitGroup.Shard> writes, Runnable write) {
        long round = state.lastRound + 1;
        synchronized (admission) {
            state = new State(round - 1, writes);
        }
        boolean followed = false;
        try {
            write.run();
            if (writes.values().stream().noneMatch(CommitGroup.Shard::deletesRanges)) {
                writes.forEach((shard, written) ->
                        written.puts().forEach((key, put) -> follow(shard, key, put.value(), round)));
                followed = true;
            }
        } finally {
            if (!followed) {
                rows.invalidateAll();
                IntStream.range(0, ABSENCES).forEach(slot -> absences.set(slot, null));
            }
            state = new State(round, Map.of());
        }
    }

    private void admit(Place place, byte @Nullable [] value, long round) {
        kindsRead[kindOf(place.key)] = true;
        if (value == null) {
            absences.set(slotOf(place), new Absence(place, round));
        } else if (value.length <= MAX_VALUE_BYTES) {
            rows.put(place, new Row(value, round));
        }
    }

    private void follow(long shard, ByteKey key, byte @Nullable [] value, long round) {
        if (!kindsRead[kindOf(key.bytes())]) {
            return;
        }
        Place place = new Place(shard, key);
        Absence absence = absences.get(slotOf(place));
        if (absence != null && absence.place.equals(place)) {
            absences.set(slotOf(place), null);
        }
        if (!rows.asMap().containsKey(place)) {
            return;
        }
        if (value != null && value.length <= MAX_VALUE_BYTES) {
            rows.put(place, new Row(value, round));
        } else {
            rows.invalidate(place);
        }
    }

    private static int kindOf(byte[] key) {
        return key.length == 0 ? 0 : Byte.toUnsignedInt(key[0]);
    }

    private static int slotOf(Place place) {
        return place.hash & (ABSENCES - 1);
    }

    private static int weigh(Place place, Row row) {
        return ROW_OVERHEAD_BYTES + place.key.length + row.value.length;
    }
}

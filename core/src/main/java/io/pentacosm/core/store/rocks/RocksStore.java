package io.pentacosm.core.store.rocks;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.CommitGroup;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.PendingCommit;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreOpenException;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Range;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;

/** The store on RocksDB. One thread commits, so guards need no locks, and all commits that waited share one sync. */
public final class RocksStore implements Store {
    static final byte[] HEAD = {};
    private static final Duration GATHERING_TIME = Duration.ofMillis(2);

    /** Less is left to ordinary compaction, since forcing one rewrites whole files. */
    private static final long WORTH_RECLAIMING_BYTES = 1 << 20;

    private final RocksDatabase database;
    private final @Nullable FolderLock lock;
    private final RocksReader current;
    private final RocksReader cached;
    private final Queue<RocksReader> snapshots = new ConcurrentLinkedQueue<>();
    private final Map<Long, Long> sequences = new ConcurrentHashMap<>();
    private final List<LongConsumer> listeners = new CopyOnWriteArrayList<>();
    private final RowCache rows = new RowCache();
    private final Committer committer;

    private RocksStore(RocksDatabase database, @Nullable FolderLock lock) {
        this.database = database;
        this.lock = lock;
        current = new RocksReader(database, rows, false, false);
        cached = new RocksReader(database, rows, false, true);
        committer = new Committer(lock == null ? Duration.ZERO : GATHERING_TIME, this::commitGroup);
    }

    /** Opens the store in the folder, making both if need be, or throws {@link StoreOpenException}. */
    public static RocksStore open(Path folder) {
        try {
            FolderLock lock = new FolderLock(folder);
            try {
                FormatMark.check(folder);
                return new RocksStore(new RocksDatabase(folder.resolve("store")), lock);
            } catch (IOException | StoreOpenException refused) {
                lock.close();
                throw refused;
            } catch (RocksDBException failure) {
                lock.close();
                throw new StoreOpenException(
                        "The data in " + folder + " cannot be opened (" + failure.getMessage()
                                + "). Check the disk, or restore a backup.",
                        failure);
            }
        } catch (IOException unwritable) {
            throw new StoreOpenException(
                    "The data folder " + folder
                            + " cannot be written. Fix its permissions, or choose another folder with --data.",
                    unwritable);
        }
    }

    public static boolean existsIn(Path folder) {
        return Files.isDirectory(folder.resolve("store"));
    }

    /** Whether a server, in this process or another, has the folder's store open. */
    public static boolean isOpenIn(Path folder) {
        try {
            new FolderLock(folder).close();
            return false;
        } catch (StoreOpenException | IOException notOurs) {
            return true;
        }
    }

    public static RocksStore inMemory() {
        try {
            return new RocksStore(new RocksDatabase(null), null);
        } catch (RocksDBException failure) {
            throw new StoreOpenException("The in-memory store cannot start: " + failure.getMessage(), failure);
        }
    }

    @Override
    public byte @Nullable [] get(long shard, byte[] key) {
        return current.get(shard, key);
    }

    @Override
    public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
        return current.scan(shard, range, reverse, limit);
    }

    @Override
    public Snapshot snapshot() {
        RocksReader snapshot = new RocksReader(database, rows, true, false);
        snapshots.add(snapshot);
        releaseOldSnapshots();
        return snapshot;
    }

    @Override
    public Snapshot longSnapshot() {
        return new RocksReader(database, rows, true, false);
    }

    @Override
    public Snapshot requestView() {
        return longSnapshot();
    }

    @Override
    public StoreReader cached() {
        return cached;
    }

    @Override
    public Snapshot cachedSnapshot() {
        return new RocksReader(database, rows, true, true);
    }

    @Override
    public CompletableFuture<Outcome> commit(Commit commit) {
        return committer.submit(commit);
    }

    @Override
    public long sequence(long shard) {
        return sequences.computeIfAbsent(shard, current::storedSequence);
    }

    @Override
    public long lastSeenSequence(long shard) {
        return sequence(shard);
    }

    @Override
    public void listen(LongConsumer listener) {
        listeners.add(listener);
    }

    @Override
    public void reclaim(long shard, ByteRange range) {
        database.<Boolean>use(rocks -> {
            byte[] from = RocksReader.storedKey(shard, range.from());
            byte[] to = RocksReader.storedKey(shard, range.to());
            try (Slice start = new Slice(from);
                    Slice end = new Slice(to)) {
                if (rocks.getApproximateSizes(List.of(new Range(start, end)), SizeApproximationFlag.INCLUDE_FILES)[0]
                        >= WORTH_RECLAIMING_BYTES) {
                    rocks.compactRange(from, to);
                }
            }
            return true;
        });
    }

    @Override
    public long nativeMemoryBytes() {
        return database.use(rocks -> rocks.getLongProperty("rocksdb.size-all-mem-tables")
                + rocks.getLongProperty("rocksdb.block-cache-usage")
                + rocks.getLongProperty("rocksdb.estimate-table-readers-mem"));
    }

    @Override
    public void close() {
        committer.close();
        snapshots.forEach(RocksReader::close);
        current.close();
        cached.close();
        database.close();
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A forgotten snapshot would keep every old value on disk. Those closed by their owner are dropped here too. */
    private void releaseOldSnapshots() {
        for (RocksReader oldest = snapshots.peek();
                oldest != null && (oldest.isClosed() || oldest.outlived());
                oldest = snapshots.peek()) {
            oldest.close();
            snapshots.remove(oldest);
        }
    }

    private void commitGroup(Deque<PendingCommit> waiting) {
        releaseOldSnapshots();
        CommitGroup group = new CommitGroup(current, this::sequence);
        List<PendingCommit> members = new ArrayList<>();
        List<Outcome> outcomes = new ArrayList<>();
        try {
            while (!waiting.isEmpty() && group.hasRoomFor(waiting.getFirst().commit())) {
                PendingCommit member = waiting.removeFirst();
                members.add(member);
                outcomes.add(group.add(member.commit()));
            }
            rows.around(group.shards(), () -> write(group));
        } catch (CoreException failure) {
            members.forEach(member -> member.outcome().completeExceptionally(failure));
            return;
        }
        group.shards().forEach((shard, written) -> {
            if (written.sequence() != 0) {
                sequences.put(shard, written.sequence());
                listeners.forEach(listener -> listener.accept(shard));
            }
        });
        for (int i = 0; i < members.size(); i++) {
            members.get(i).outcome().complete(outcomes.get(i));
        }
    }

    private void write(CommitGroup group) {
        database.<Boolean>use(rocks -> {
            try (WriteBatch batch = new WriteBatch()) {
                for (Map.Entry<Long, CommitGroup.Shard> shard : group.shards().entrySet()) {
                    fill(batch, shard.getKey(), shard.getValue());
                }
                if (batch.count() > 0) {
                    database.write(batch);
                }
                return true;
            }
        });
    }

    private static void fill(WriteBatch batch, long shard, CommitGroup.Shard written) throws RocksDBException {
        for (ByteRange range : Iterables.concat(written.deletedRanges(), written.discardedRanges())) {
            batch.deleteRange(RocksReader.storedKey(shard, range.from()), RocksReader.storedKey(shard, range.to()));
        }
        for (ShardWrite.Put put : written.puts().values()) {
            byte[] value = put.value();
            if (value == null) {
                batch.delete(RocksReader.storedKey(shard, put.key()));
            } else {
                batch.put(RocksReader.storedKey(shard, put.key()), value);
            }
        }
        if (written.sequence() != 0) {
            batch.put(RocksReader.storedKey(shard, HEAD), Longs.toByteArray(written.sequence()));
        }
    }
}

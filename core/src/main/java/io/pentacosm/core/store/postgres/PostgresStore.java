package io.pentacosm.core.store.postgres;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreOpenException;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.value.ByteRange;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The store on PostgreSQL. Reads, commits and snapshots each have their own connections, so that none starves another. */
public final class PostgresStore extends Reads implements Store {
    private static final Duration MAX_SILENT_COMMIT = Duration.ofSeconds(10);
    private static final Duration CHORES_PERIOD = Duration.ofSeconds(2);

    private final Tables tables;
    private final Pool readPool;
    private final Pool commitPool;
    private final Pool snapshotPool;
    private final Sequences sequences;
    private final Commits commits;
    private final Watch watch;
    private final Set<PostgresSnapshot> snapshots = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor chores = new ScheduledThreadPoolExecutor(
            2,
            new ThreadFactoryBuilder()
                    .setNameFormat("pentacosm-store-chores-%d")
                    .setDaemon(true)
                    .build(),
            new ThreadPoolExecutor.DiscardPolicy());

    private PostgresStore(PostgresUrl url, Tables tables) {
        this.tables = tables;
        int quarter = url.connections() / 4;
        int watching = 1;
        readPool = new Pool("reads", url.dataSource(), quarter, tables, MAX_SILENT_COMMIT);
        commitPool = new Pool("commits", url.dataSource(), quarter, tables, MAX_SILENT_COMMIT);
        snapshotPool = new Pool(
                "snapshots",
                url.dataSource(),
                url.connections() - 2 * quarter - watching,
                tables,
                Snapshot.LIFETIME.multipliedBy(2));
        sequences = new Sequences(readPool, tables.channel(), chores);
        commits = new Commits(commitPool, quarter, tables, sequences);
        watch = new Watch(
                url,
                tables.channel(),
                sequences::heard,
                reachable -> pools().forEach(pool -> pool.setReachable(reachable)));
        Future<?> unused = chores.scheduleWithFixedDelay(
                this::doChores, CHORES_PERIOD.toMillis(), CHORES_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Connects, and creates the tables if they are missing, or throws {@link StoreOpenException}. */
    public static PostgresStore open(PostgresUrl url) {
        try (Connection connection = url.dataSource().getConnection()) {
            return new PostgresStore(
                    url, Tables.setUp(connection, url.dataSource().getCurrentSchema()));
        } catch (SQLException failure) {
            String reason =
                    String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
            throw new StoreOpenException(
                    "The store at " + url + " cannot be used (" + reason
                            + "). Check that the URL names the primary, and a user who may create and use tables.",
                    failure);
        }
    }

    @Override
    void run(Script script) {
        readPool.run(script);
    }

    @Override
    public Snapshot snapshot() {
        return openSnapshot(true);
    }

    /** Deletes what has been discarded first, so that no backup or check meets it. */
    @Override
    public Snapshot longSnapshot() {
        while (true) {
            reclaimDiscarded();
            Snapshot snapshot = openSnapshot(false);
            if (!Discards.anyIn(snapshot)) {
                return snapshot;
            }
            snapshot.close();
        }
    }

    @Override
    public Snapshot requestView() {
        return new Current();
    }

    @Override
    public StoreReader cached() {
        return NothingCached.INSTANCE;
    }

    @Override
    public Snapshot cachedSnapshot() {
        throw new WouldBlock();
    }

    @Override
    public CompletableFuture<Outcome> commit(Commit commit) {
        return watch.isReachable() ? commits.submit(commit) : CompletableFuture.failedFuture(Pool.away());
    }

    @Override
    public long sequence(long shard) {
        return sequences.read(shard);
    }

    @Override
    public long lastSeenSequence(long shard) {
        return sequences.lastSeen(shard);
    }

    @Override
    public void listen(LongConsumer listener) {
        sequences.listen(listener);
    }

    @Override
    public void reclaim(long shard, ByteRange range) {
        reclaimDiscarded();
    }

    @Override
    public void reclaimDiscarded() {
        new Discards(readPool).deleteAllNotedIn(this);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public boolean isReachable() {
        return watch.isReachable();
    }

    @Override
    public boolean snapshotsSpanShards() {
        return !tables.distributed();
    }

    @Override
    public void close() {
        commits.close();
        watch.close();
        chores.shutdownNow();
        pools().forEach(Pool::close);
    }

    private List<Pool> pools() {
        return List.of(readPool, commitPool, snapshotPool);
    }

    private Snapshot openSnapshot(boolean expires) {
        PostgresSnapshot snapshot = new PostgresSnapshot(snapshotPool, expires, closed -> {
            snapshots.remove(closed);
            chores.execute(closed::release);
        });
        snapshots.add(snapshot);
        return snapshot;
    }

    private void doChores() {
        snapshots.stream().filter(PostgresSnapshot::outlived).forEach(PostgresSnapshot::close);
        try {
            sequences.catchUp();
        } catch (CoreException away) {
            // The next round will.
        }
    }

    /** A snapshot would cost a short request two more round trips, so it reads the current state. */
    private final class Current extends Reads implements Snapshot {
        @Override
        void run(Script script) {
            readPool.run(script);
        }

        @Override
        public void close() {}
    }

    /** Another server may have changed anything, so no read can be answered from memory. */
    private enum NothingCached implements StoreReader {
        INSTANCE;

        @Override
        public boolean mayBlock() {
            return false;
        }

        @Override
        public byte @Nullable [] get(long shard, byte[] key) {
            throw new WouldBlock();
        }

        @Override
        public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
            throw new WouldBlock();
        }
    }
}

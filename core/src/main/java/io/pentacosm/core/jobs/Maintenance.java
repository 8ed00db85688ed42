package io.pentacosm.core.jobs;

import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.Remains;
import io.pentacosm.core.feed.FeedWaiters;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.write.Attempts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Starts, schedules and stops an account's background jobs. */
public final class Maintenance implements CatalogListener, AutoCloseable {
    /** History is trimmed once in so many periods, so that each commit removes a good deal. */
    private static final int PERIODS_PER_TRIM = 30;

    /** No transaction lasts this long, so an unnamed container that has was left by a server that died. */
    private static final Duration UNNAMED_LIFETIME = Snapshot.LIFETIME.multipliedBy(5);

    private record Periodic(int containerId) {}

    private final Engine engine;
    private final Attempts attempts;
    private final Background background = new Background("pentacosm-jobs", this::holdsLease);
    private final Background reclaiming = new Background("pentacosm-reclaim", this::holdsLease);
    private final Backfills backfills;
    private final Copies copies;

    /** The containers in which nothing can fall due until they change, each as it was when that was found. */
    private final Map<Integer, Upkeep.State> atRest = new ConcurrentHashMap<>();

    private volatile boolean jobsDropped;
    private long periods;

    /** When the shards of a dropped container may next be due for discarding. */
    private final AtomicLong remainsDueMillis = new AtomicLong();

    public Maintenance(Engine engine, Attempts attempts, FeedWaiters waiters) {
        this.engine = engine;
        this.attempts = attempts;
        backfills = new Backfills(engine, attempts, background);
        copies = new Copies(engine, attempts, waiters, background);
        engine.catalog().listen(backfills);
        engine.catalog().listen(this);
        resumeJobs();
        background.every(engine.settings().maintenancePeriod(), this::startPeriodicJobs);
    }

    public Backfills backfills() {
        return backfills;
    }

    public Copies copies() {
        return copies;
    }

    /** Does all periodic work that is due, on this thread. */
    public void runOnce() {
        dropAbandoned();
        discardRemains();
        for (ContainerDefinition container : engine.catalog().containers()) {
            Upkeep upkeep = new Upkeep(engine, attempts, container.id());
            boolean more = true;
            while (more) {
                more = engine.catalog().container(container.id()) != null && upkeep.step(true);
            }
        }
    }

    /** Gives back the space of a dropped index. That of a container follows once its changes are no longer kept. */
    @Override
    public void containerChanged(
            DatabaseDefinition database, @Nullable ContainerDefinition before, @Nullable ContainerDefinition after) {
        if (before == null) {
            return;
        }
        atRest.remove(before.id());
        if (after == null) {
            remainsDueMillis.set(0);
        } else {
            Index.droppedRanges(before, after).forEach(range -> reclaim(before, range));
        }
    }

    private void reclaim(ContainerDefinition container, ByteRange range) {
        for (long shard : container.shards()) {
            reclaiming.start(List.of(shard, range), () -> {
                engine.store().reclaim(shard, range);
                return false;
            });
        }
    }

    private void discardRemains() {
        remainsDueMillis.set(Long.MAX_VALUE);
        long nextMillis = 0;
        try {
            nextMillis = new Remains(engine.store())
                    .discardDue(engine.nowMillis(), dropped -> reclaim(dropped, Commit.WHOLE_SHARD));
        } finally {
            remainsDueMillis.accumulateAndGet(nextMillis, Math::min);
        }
    }

    private void dropAbandoned() {
        long cutoffMillis = engine.nowMillis() - UNNAMED_LIFETIME.toMillis();
        engine.catalog().containers().stream()
                .filter(container ->
                        !container.isNamed() && container.modifiedTicks() / Item.TICKS_PER_MILLI < cutoffMillis)
                .forEach(container ->
                        engine.definitions().dropContainerIfNamed(container.id(), ContainerDefinition.UNNAMED));
    }

    @Override
    public void close() {
        background.close();
        reclaiming.close();
        backfills.close();
    }

    private boolean holdsLease() {
        boolean leads = engine.peers().leads();
        if (!leads) {
            jobsDropped = true;
        }
        return leads;
    }

    private void resumeJobs() {
        for (ContainerDefinition container : engine.catalog().containers()) {
            backfills.resume(container);
            copies.resume(container.id());
        }
        reclaiming.start("discarded", () -> {
            engine.store().reclaimDiscarded();
            return false;
        });
    }

    private void startPeriodicJobs() {
        if (!holdsLease()) {
            return;
        }
        if (jobsDropped) {
            jobsDropped = false;
            resumeJobs();
        }
        copies.takeRequests();
        boolean withHistory = ++periods % PERIODS_PER_TRIM == 0;
        if (withHistory || remainsDueMillis.get() <= engine.nowMillis()) {
            background.start("remains", () -> {
                dropAbandoned();
                discardRemains();
                return false;
            });
        }
        for (ContainerDefinition container : engine.catalog().containers()) {
            Upkeep upkeep = new Upkeep(engine, attempts, container.id());
            Upkeep.State state = upkeep.stateOf(container);
            if (withHistory || !state.equals(atRest.get(container.id()))) {
                background.start(List.of(new Periodic(container.id()), withHistory), () -> {
                    boolean more = upkeep.step(withHistory);
                    if (!more && !withHistory && upkeep.nothingExpires()) {
                        atRest.put(container.id(), state);
                    }
                    return more;
                });
            }
        }
    }
}

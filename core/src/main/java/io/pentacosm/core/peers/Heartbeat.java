package io.pentacosm.core.peers;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.catalog.Catalog;
import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.peers.Roster.Member;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.throughput.Limiter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this server on the {@link Roster}, and takes off those whose record has stood still for a whole lease.
 *
 * <p>No two clocks are compared. A leader counts its lease from before its last beat, and the others from after they
 * saw that beat, so it has stood down before anyone removes it.
 */
final class Heartbeat implements Peers {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final Duration PERIOD = Duration.ofMillis(500);
    static final Duration LEASE = Duration.ofSeconds(3);
    private static final Duration PATIENCE = LEASE.multipliedBy(3);
    private static final long MAX_POLL_PAUSE_MILLIS = 50;

    private final Store store;
    private final Roster roster;
    private final Catalog catalog;
    private final Limiter limiter;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setNameFormat("pentacosm-heartbeat")
                    .setDaemon(true)
                    .build(),
            new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean beatAsked = new AtomicBoolean();
    private final AtomicLong versionAllHave = new AtomicLong();
    private final Map<Member, Long> firstSeenNanos = new HashMap<>();

    /** This server's record, when it was written, and what was then true of the lead. */
    private record Standing(Member self, long startNanos, boolean leader) {
        boolean isWithin(Duration time) {
            return System.nanoTime() - startNanos < time.toNanos();
        }
    }

    private volatile Standing standing =
            new Standing(new Member(UUID.randomUUID().toString(), 0, 0), System.nanoTime(), false);

    Heartbeat(Store store, Catalog catalog, Limiter limiter) {
        this.store = store;
        this.roster = new Roster(store);
        this.catalog = catalog;
        this.limiter = limiter;
        beat();
        store.listen(shard -> {
            if (shard == CatalogKeys.SHARD && !beatAsked.getAndSet(true)) {
                thread.execute(this::tryToBeat);
            }
        });
        Future<?> unused = thread.scheduleWithFixedDelay(this::tryToBeat, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public boolean leads() {
        Standing now = standing;
        return now.leader() && now.isWithin(LEASE);
    }

    @Override
    public boolean isInTouch() {
        return store.isReachable() && standing.isWithin(PATIENCE);
    }

    @Override
    public boolean isOnRoster() {
        return standing.isWithin(LEASE);
    }

    @Override
    public void requireCurrentCatalog(boolean mayBlock) {
        Standing last = standing;
        if (last.isWithin(LEASE)) {
            return;
        }
        if (!mayBlock) {
            throw new WouldBlock();
        }
        catalog.refresh();
        if (catalog.version() > Math.max(last.self().catalogVersion(), versionAllHave.get())) {
            throw Peers.outOfTouch();
        }
    }

    /** A server that died is waited for until it is off the roster. The edit has been made, so this never fails. */
    @Override
    public void awaitCatalog(long version) {
        long startNanos = System.nanoTime();
        String self = standing.self().name();
        try {
            for (long pause = 1;
                    versionAllHave.get() < version && System.nanoTime() - startNanos < PATIENCE.toNanos();
                    pause++) {
                if (roster.members().stream()
                        .allMatch(member -> member.name().equals(self) || member.catalogVersion() >= version)) {
                    versionAllHave.accumulateAndGet(version, Math::max);
                } else {
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(Math.min(pause, MAX_POLL_PAUSE_MILLIS)));
                }
            }
        } catch (CoreException away) {
            // Every server reads the catalog again as soon as the store is back.
        }
    }

    /** Leaves the roster, so that nobody waits for this server. */
    @Override
    public void close() {
        thread.execute(() -> {
            thread.shutdownNow();
            standing = new Standing(standing.self(), standing.startNanos(), false);
            roster.remove(standing.self());
        });
        var unused = Uninterruptibles.awaitTerminationUninterruptibly(thread, LEASE);
    }

    private void tryToBeat() {
        beatAsked.set(false);
        try {
            beat();
            if (!isOnRoster()) {
                // The beat took so long that it has lapsed already.
                thread.execute(this::tryToBeat);
            }
        } catch (CoreException away) {
            // While the store is away nobody can beat, so that time counts against no one.
            firstSeenNanos.clear();
        } catch (RuntimeException bug) {
            LOG.error("A heartbeat failed", bug);
        }
    }

    private void beat() {
        catalog.refresh();
        long startNanos = System.nanoTime();
        Member self = new Member(standing.self().name(), standing.self().beats() + 1, catalog.version());
        roster.put(self);
        // An edit made while this server was off the roster has not waited for it.
        catalog.refresh();
        List<Member> members = roster.members();
        removeSilent(members);
        limiter.shareAmong(members.size());
        String leader = roster.leader();
        boolean vacant = members.stream().noneMatch(member -> member.name().equals(leader));
        standing = new Standing(
                self, startNanos, self.name().equals(leader) || (vacant && roster.succeed(leader, self.name())));
    }

    private void removeSilent(List<Member> members) {
        long now = System.nanoTime();
        firstSeenNanos.keySet().retainAll(members);
        for (Member member : members) {
            if (now - firstSeenNanos.computeIfAbsent(member, unused -> now) > LEASE.toNanos()) {
                roster.remove(member);
            }
        }
    }
}

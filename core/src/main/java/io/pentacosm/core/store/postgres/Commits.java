package io.pentacosm.core.store.postgres;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.CommitGroup;
import io.pentacosm.core.store.Committer;
import io.pentacosm.core.store.Outcome;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Queues commits by their first shard, and carries those that waited for the same shards in one transaction. */
final class Commits implements AutoCloseable {
    private static final int MAX_CANDIDATES = 512;
    private static final Duration MAX_SETTLING_TIME = Duration.ofSeconds(30);
    private static final Duration SETTLING_PAUSE = Duration.ofMillis(100);

    private final Pool pool;
    private final Sequences sequences;
    private final List<Committer> lanes;
    private final long server = new SecureRandom().nextLong();
    private final AtomicLong counter = new AtomicLong();
    private volatile boolean closing;

    /** The pool must have a connection for each lane. */
    Commits(Pool pool, int laneCount, Sequences sequences) {
        this.pool = pool;
        this.sequences = sequences;
        lanes = IntStream.range(0, laneCount)
                .mapToObj(lane -> new Committer("pentacosm-commit-" + lane, Duration.ZERO, this::commitGroup))
                .toList();
    }

    CompletableFuture<Outcome> submit(Commit commit) {
        if (commit.shards().isEmpty()) {
            return CompletableFuture.completedFuture(new Outcome.Committed(Map.of()));
        }
        // A container's shards are numbered in a run, and containers in the bits above.
        long shard = commit.shards().firstKey();
        return lanes.get(Math.floorMod(shard + (shard >>> 16), lanes.size())).submit(commit);
    }

    @Override
    public void close() {
        closing = true;
        lanes.forEach(Committer::close);
    }

    private void commitGroup(Deque<Committer.Waiting> waiting) {
        Set<Long> shards = waiting.getFirst().commit().shards().keySet();
        Attempt attempt = new Attempt(waiting.stream()
                .filter(candidate -> candidate.commit().shards().keySet().equals(shards))
                .limit(MAX_CANDIDATES)
                .toList());
        CoreException failure = attempt.run();
        Set<Committer.Waiting> ended = new HashSet<>(attempt.members);
        waiting.removeIf(ended::contains);
        for (int i = 0; i < attempt.members.size(); i++) {
            CompletableFuture<Outcome> outcome = attempt.members.get(i).outcome();
            if (failure == null) {
                outcome.complete(attempt.outcomes.get(i));
            } else {
                outcome.completeExceptionally(failure);
            }
        }
    }

    /** One group on its way. */
    private final class Attempt {
        private final Receipts.Token token = new Receipts.Token(server, counter.incrementAndGet());
        private final List<Outcome> outcomes = new ArrayList<>();
        private List<Committer.Waiting> members;

        /** Set just before the commit is sent. From then on, a failure leaves it in doubt. */
        private @Nullable Receipts receiptsBefore;

        Attempt(List<Committer.Waiting> candidates) {
            members = candidates;
        }

        /** Null if the outcomes hold. */
        @Nullable
        CoreException run() {
            try {
                pool.use(this::decideAndWrite);
            } catch (CoreException failure) {
                Receipts.Verdict verdict =
                        receiptsBefore == null ? Receipts.Verdict.NOT_APPLIED : settle(receiptsBefore);
                if (verdict == Receipts.Verdict.NOT_APPLIED) {
                    return failure;
                }
                if (verdict != Receipts.Verdict.APPLIED) {
                    return new CoreException(
                            CoreException.Kind.COMMIT_UNKNOWN,
                            "The store went away during the write, which may or may not have been applied.");
                }
            }
            for (Outcome outcome : outcomes) {
                if (outcome instanceof Outcome.Committed committed) {
                    committed.sequences().forEach(sequences::committed);
                }
            }
            return null;
        }

        private boolean decideAndWrite(Connection connection) throws SQLException {
            GroupTransaction transaction =
                    new GroupTransaction(connection, Lists.transform(members, Committer.Waiting::commit));
            CommitGroup group = transaction.newGroup();
            while (outcomes.size() < members.size()
                    && group.hasRoomFor(members.get(outcomes.size()).commit())) {
                outcomes.add(group.add(members.get(outcomes.size()).commit()));
            }
            members = members.subList(0, outcomes.size());
            if (outcomes.stream().noneMatch(Outcome.Committed.class::isInstance)) {
                transaction.rollBack();
                return false;
            }
            receiptsBefore = transaction.receipts();
            transaction.commit(group, token);
            return true;
        }

        /** Waits for the store to come back, and asks it. */
        private Receipts.Verdict settle(Receipts before) {
            long shard = members.get(0).commit().shards().firstKey();
            long startNanos = System.nanoTime();
            while (true) {
                try {
                    return pool.use(connection -> GroupTransaction.settledReceipts(connection, shard))
                            .verdictOn(token, before);
                } catch (CoreException stillAway) {
                    if (closing || System.nanoTime() - startNanos > MAX_SETTLING_TIME.toNanos()) {
                        return Receipts.Verdict.UNKNOWN;
                    }
                    Uninterruptibles.sleepUninterruptibly(SETTLING_PAUSE);
                }
            }
        }
    }
}

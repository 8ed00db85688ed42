package io.pentacosm.core.store.postgres;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.PendingCommit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Deals the waiting commits into groups, so that each shard is in one group at a time and none waits for ever.
 *
 * <p>A transaction costs as much as dozens of rows. So where groups may mix shards, a small group takes in other shards'
 * commits, and waits briefly for as many writers as were active when the last group ended. Once a group has rows enough, the
 * other shards go in groups of their own, which run in parallel. A lone writer never waits.
 */
final class CommitQueue {
    private static final int WORTHWHILE_ROWS = 320;
    private static final int MAX_MIXED_ROWS = 400;
    private static final int MAX_COMMITS = 512;
    private static final long GATHERING_NANOS = Duration.ofMillis(2).toNanos();

    /** The waiting commits that write the same shards. */
    private static final class Line {
        final Set<Long> shards;
        final Deque<PendingCommit> members = new ArrayDeque<>();
        long rows;

        Line(Set<Long> shards) {
            this.shards = shards;
        }
    }

    private final boolean mixesShards;
    private final ReentrantLock lock = new ReentrantLock();

    /** Only the first chooses a group. It is the last to have come, so that few connections stay warm and the rest retire. */
    private final Deque<Condition> idleLanes = new ArrayDeque<>();

    /** In the order of their turns. A line keeps its place until one of its commits has ended. */
    private final Map<Set<Long>, Line> waiting = new LinkedHashMap<>();

    private final Set<Long> busy = new HashSet<>();
    private int size;
    private int activeWriters;

    /** What the group being gathered lacks to be worthwhile. */
    private long missingRows;

    private boolean closed;

    CommitQueue(boolean mixesShards) {
        this.mixesShards = mixesShards;
    }

    CompletableFuture<Outcome> submit(Commit commit) {
        PendingCommit pending = new PendingCommit(commit);
        Set<Long> shards = shardsOf(pending);
        long rows = commit.rows();
        lock.lock();
        try {
            if (!pending.refusedBy(closed, size)) {
                Line line = waiting.computeIfAbsent(shards, Line::new);
                line.members.addLast(pending);
                line.rows += rows;
                size++;
                if (Collections.disjoint(busy, shards)) {
                    missingRows -= rows;
                    if (isGathered()) {
                        wakeLane();
                    }
                }
            }
        } finally {
            lock.unlock();
        }
        return pending.outcome();
    }

    /** Waits for a group, which must be released. It is empty only once the queue is closed and has no more. */
    List<PendingCommit> take() {
        Condition changed = lock.newCondition();
        lock.lock();
        try {
            idleLanes.push(changed);
            long patienceNanos = mixesShards ? GATHERING_NANOS : 0;
            while (!(closed && size == 0)) {
                if (!changed.equals(idleLanes.peek())) {
                    changed.awaitUninterruptibly();
                    continue;
                }
                List<Line> chosen = choose();
                if (chosen.isEmpty()) {
                    changed.awaitUninterruptibly();
                } else if (patienceNanos <= 0 || isGathered()) {
                    return remove(chosen);
                } else {
                    patienceNanos = changed.awaitNanos(patienceNanos);
                }
            }
            return List.of();
        } catch (InterruptedException stop) {
            return List.of();
        } finally {
            idleLanes.remove(changed);
            if (!choose().isEmpty() || closed) {
                wakeLane();
            }
            lock.unlock();
        }
    }

    /** Frees the group's shards. Members past the first so many did not fit, and go back to the front. */
    void release(List<PendingCommit> group, int ended) {
        lock.lock();
        try {
            activeWriters = group.size() + size;
            group.forEach(member -> busy.removeAll(member.commit().shards().keySet()));
            for (PendingCommit member : Lists.reverse(group.subList(ended, group.size()))) {
                Line line = requireNonNull(waiting.get(shardsOf(member)));
                line.members.addFirst(member);
                line.rows += member.commit().rows();
                size++;
            }
            group.stream().limit(ended).map(CommitQueue::shardsOf).distinct().forEach(this::sendToBack);
            wakeLane();
        } finally {
            lock.unlock();
        }
    }

    /** Refuses further commits. Those that wait are still dealt. */
    void close() {
        lock.lock();
        try {
            closed = true;
            wakeLane();
        } finally {
            lock.unlock();
        }
    }

    private void wakeLane() {
        if (!idleLanes.isEmpty()) {
            idleLanes.element().signal();
        }
    }

    private void sendToBack(Set<Long> shards) {
        Line line = requireNonNull(waiting.remove(shards));
        if (!line.members.isEmpty()) {
            waiting.put(shards, line);
        }
    }

    private boolean isGathered() {
        return missingRows <= 0 || (busy.isEmpty() && size >= activeWriters);
    }

    /** Also sets {@link #missingRows}. */
    private List<Line> choose() {
        List<Line> chosen = new ArrayList<>();
        // Commits to several shards would starve if later ones could take their shards in turn.
        Set<Long> blocked = new HashSet<>(busy);
        long rows = 0;
        for (Line line : waiting.values()) {
            if (!Collections.disjoint(blocked, line.shards)) {
                blocked.addAll(line.shards);
                continue;
            }
            rows += line.rows;
            if (!chosen.isEmpty() && (!mixesShards || rows > MAX_MIXED_ROWS)) {
                break;
            }
            chosen.add(line);
        }
        missingRows = chosen.isEmpty() ? 0 : WORTHWHILE_ROWS - rows;
        return chosen;
    }

    private List<PendingCommit> remove(List<Line> chosen) {
        List<PendingCommit> group = new ArrayList<>();
        for (Line line : chosen) {
            while (!line.members.isEmpty() && group.size() < MAX_COMMITS) {
                PendingCommit member = line.members.removeFirst();
                line.rows -= member.commit().rows();
                group.add(member);
                busy.addAll(line.shards);
            }
        }
        size -= group.size();
        return group;
    }

    private static Set<Long> shardsOf(PendingCommit pending) {
        return Set.copyOf(pending.commit().shards().keySet());
    }
}

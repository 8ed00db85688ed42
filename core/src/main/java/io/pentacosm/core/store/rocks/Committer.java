package io.pentacosm.core.store.rocks;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.PendingCommit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that takes the commits that have queued up and has RocksDB make them durable together.
 *
 * <p>A sync costs far more than the writes that it covers. So when several writers were active in the last round, the
 * thread waits briefly for as many again. A lone writer never waits.
 */
final class Committer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

    private static final int MAX_GATHERED = 24;

    private final Consumer<Deque<PendingCommit>> engine;
    private final long gatheringNanos;
    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition arrived = lock.newCondition();
    private final Deque<PendingCommit> queue = new ArrayDeque<>();

    /** The last commit taken, which is not answered while its round is under way. */
    private @Nullable PendingCommit lastTaken;

    /** How many commits were outstanding together in the last round. */
    private int activeWriters;

    private boolean closed;

    /** Each call of the engine must take at least one commit off the front, and complete all that it takes. */
    Committer(Duration gatheringTime, Consumer<Deque<PendingCommit>> engine) {
        this.engine = engine;
        gatheringNanos = gatheringTime.toNanos();
        thread = new Thread(this::run, "pentacosm-commit");
        thread.setDaemon(true);
        thread.start();
    }

    CompletableFuture<Outcome> submit(Commit commit) {
        PendingCommit pending = new PendingCommit(commit);
        lock.lock();
        try {
            if (pending.refusedBy(closed, queue.size())) {
                return pending.outcome();
            }
            queue.add(pending);
            if (lastTaken != null && !lastTaken.outcome().isDone()) {
                activeWriters = Math.min(MAX_GATHERED, activeWriters + 1);
            }
            if (queue.size() == 1 || queue.size() >= activeWriters) {
                arrived.signal();
            }
        } finally {
            lock.unlock();
        }
        return pending.outcome();
    }

    /** Returns once every commit submitted so far has its outcome. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            arrived.signal();
        } finally {
            lock.unlock();
        }
        Uninterruptibles.joinUninterruptibly(thread);
    }

    private void run() {
        Deque<PendingCommit> taken = new ArrayDeque<>();
        while (!taken.isEmpty() || takeInto(taken)) {
            List<PendingCommit> offered = List.copyOf(taken);
            try {
                engine.accept(taken);
            } catch (RuntimeException | Error bug) {
                // The thread must live on, or every later write would wait for ever.
                LOG.error("A group of commits failed", bug);
                taken.clear();
                offered.forEach(waiting -> waiting.outcome().completeExceptionally(bug));
            }
        }
    }

    private boolean takeInto(Deque<PendingCommit> taken) {
        lock.lock();
        try {
            lastTaken = null;
            while (queue.isEmpty() && !closed) {
                arrived.awaitUninterruptibly();
            }
            long remainingNanos = gatheringNanos;
            while (queue.size() < activeWriters && remainingNanos > 0 && !closed) {
                remainingNanos = arrived.awaitNanos(remainingNanos);
            }
        } catch (InterruptedException stop) {
            closed = true;
        } finally {
            activeWriters = Math.min(MAX_GATHERED, queue.size());
            lastTaken = queue.peekLast();
            taken.addAll(queue);
            queue.clear();
            lock.unlock();
        }
        return !taken.isEmpty();
    }
}

package io.pentacosm.core.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.error.CoreException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that takes the commits that have queued up and has an engine make them durable together. */
public final class Committer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final int MAX_WAITING = 100_000;

    /** A commit and the future that its caller holds. */
    public record Waiting(Commit commit, CompletableFuture<Outcome> outcome) {}

    private final Consumer<Deque<Waiting>> engine;
    private final Thread thread;
    private final Deque<Waiting> queue = new ArrayDeque<>();
    private boolean closed;

    /** Each call of the engine must take at least one commit off the front, and complete all that it takes. */
    public Committer(String threadName, Consumer<Deque<Waiting>> engine) {
        this.engine = engine;
        thread = new Thread(this::run, threadName);
        thread.setDaemon(true);
        thread.start();
    }

    public CompletableFuture<Outcome> submit(Commit commit) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        synchronized (queue) {
            if (closed || queue.size() >= MAX_WAITING) {
                String cause = closed ? "The server is shutting down." : "Too many writes are waiting for the store.";
                return CompletableFuture.failedFuture(new CoreException(CoreException.Kind.UNAVAILABLE, cause));
            }
            queue.add(new Waiting(commit, outcome));
            queue.notifyAll();
        }
        return outcome;
    }

    /** Returns once every commit submitted so far has its outcome. */
    @Override
    public void close() {
        synchronized (queue) {
            closed = true;
            queue.notifyAll();
        }
        Uninterruptibles.joinUninterruptibly(thread);
    }

    private void run() {
        Deque<Waiting> taken = new ArrayDeque<>();
        while (takeInto(taken)) {
            List<Waiting> offered = List.copyOf(taken);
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

    private boolean takeInto(Deque<Waiting> taken) {
        synchronized (queue) {
            while (taken.isEmpty() && queue.isEmpty() && !closed) {
                try {
                    queue.wait();
                } catch (InterruptedException stop) {
                    closed = true;
                }
            }
            if (taken.isEmpty()) {
                taken.addAll(queue);
                queue.clear();
            }
            return !taken.isEmpty();
        }
    }
}

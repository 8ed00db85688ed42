package io.pentacosm.core.host;

import com.google.common.util.concurrent.MoreExecutors;
import io.pentacosm.core.error.CoreException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads for work that may block. They start when needed and end when idle. */
public final class WorkerPool implements Executor, AutoCloseable {
    private static final Duration IDLE_TIME = Duration.ofSeconds(30);
    private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

    private final ThreadPoolExecutor pool;

    public WorkerPool(String name, int threads, int maxWaiting, long stackBytes) {
        AtomicInteger made = new AtomicInteger();
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_TIME.toSeconds(),
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(maxWaiting),
                task -> {
                    Thread thread = new Thread(null, task, name + "-" + made.incrementAndGet(), stackBytes);
                    thread.setDaemon(true);
                    return thread;
                },
                (task, full) -> {
                    throw new CoreException(
                            CoreException.Kind.UNAVAILABLE,
                            full.isShutdown()
                                    ? "The server is shutting down."
                                    : "The server is overloaded. Try again.");
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /** Fails as {@code UNAVAILABLE} if too many tasks wait, or the pool is closed. */
    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Gives the tasks a few seconds to finish. */
    @Override
    public void close() {
        MoreExecutors.shutdownAndAwaitTermination(pool, DRAIN_TIME);
    }
}

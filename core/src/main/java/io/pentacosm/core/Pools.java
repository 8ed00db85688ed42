package io.pentacosm.core;

import com.google.common.util.concurrent.MoreExecutors;
import io.pentacosm.core.error.CoreException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** An account's threads. They are two pools, so that adapters' work can wait for core's without a deadlock. */
final class Pools implements AutoCloseable {
    private static final int THREADS = 64;
    private static final int MAX_WAITING = 20_000;
    private static final long STACK_BYTES = 8L << 20;
    private static final Duration IDLE_TIME = Duration.ofSeconds(30);
    private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

    private final ThreadPoolExecutor workers = pool("pentacosm-worker-", MAX_WAITING);
    private final ThreadPoolExecutor internal = pool("pentacosm-core-", Integer.MAX_VALUE);

    Executor workers() {
        return workers;
    }

    Executor internal() {
        return internal;
    }

    @Override
    public void close() {
        MoreExecutors.shutdownAndAwaitTermination(workers, DRAIN_TIME);
        MoreExecutors.shutdownAndAwaitTermination(internal, DRAIN_TIME);
    }

    private static ThreadPoolExecutor pool(String namePrefix, int maxWaiting) {
        AtomicInteger made = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                IDLE_TIME.toSeconds(),
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(maxWaiting),
                task -> {
                    Thread thread = new Thread(null, task, namePrefix + made.incrementAndGet(), STACK_BYTES);
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        pool.setRejectedExecutionHandler((task, full) -> {
            throw new CoreException(
                    CoreException.Kind.UNAVAILABLE,
                    full.isShutdown() ? "The server is shutting down." : "The server is overloaded. Try again.");
        });
        return pool;
    }
}

package io.pentacosm.core.jobs;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.error.CoreException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that takes turns among jobs, a short step at a time, so that a long job holds up no other. */
final class Background implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final ScheduledThreadPoolExecutor thread;
    private final BooleanSupplier holdsLease;

    /** Each job that is under way, and whether it has been asked for again since its step began. */
    private final Map<Object, Boolean> active = new ConcurrentHashMap<>();

    /** A job is dropped at the first step for which this server does not hold the lease. */
    Background(String threadName, BooleanSupplier holdsLease) {
        this.holdsLease = holdsLease;
        thread = new ScheduledThreadPoolExecutor(
                1,
                new ThreadFactoryBuilder()
                        .setNameFormat(threadName)
                        .setDaemon(true)
                        .build(),
                new ThreadPoolExecutor.DiscardPolicy());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Runs steps until one returns false or the job's container is gone. A job of the same name runs only once at a time. */
    void start(Object name, BooleanSupplier step) {
        if (active.put(name, true) == null) {
            thread.execute(() -> run(name, step));
        }
    }

    /** Runs a task whether or not this server holds the lease. */
    void once(Runnable task) {
        thread.execute(task);
    }

    void every(Duration period, Runnable task) {
        Future<?> unused =
                thread.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Waits for the step under way. */
    @Override
    public void close() {
        thread.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(thread, Duration.ofSeconds(2))) {
            LOG.debug("A background step is still running; closing the store will end it");
        }
    }

    private void run(Object name, BooleanSupplier step) {
        if (thread.isShutdown()) {
            return;
        }
        if (!holdsLease.getAsBoolean()) {
            active.remove(name);
            return;
        }
        active.put(name, false);
        try {
            if (step.getAsBoolean() || !active.remove(name, false)) {
                thread.execute(() -> run(name, step));
            }
        } catch (RuntimeException failure) {
            CoreException.Kind kind = failure instanceof CoreException expected ? expected.kind() : null;
            if (kind == CoreException.Kind.CONTAINER_NOT_FOUND) {
                active.remove(name);
                return;
            }
            if (kind == null) {
                LOG.error("The background job {} failed", name, failure);
            }
            Future<?> unused =
                    thread.schedule(() -> run(name, step), PAUSE_AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}

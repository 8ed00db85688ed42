package io.pentacosm.core.write;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.throughput.Meter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work on the account without blocking its caller, and runs it again when its commit conflicts. */
public final class Attempts {
    private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();
    private static final int MAX_BACKOFF_MILLIS = 32;

    private record QueueKey(int containerId, Object key) {}

    private final Engine engine;
    private final Executor pool;
    private final Forecast forecast = new Forecast();
    private final KeyedQueue queue = new KeyedQueue();

    /** Nothing that runs on the pool may wait for the futures made here. */
    public Attempts(Engine engine, Executor pool) {
        this.engine = engine;
        this.pool = pool;
    }

    /** Tries the work on this thread against what is in memory, and on the pool if that is not enough. */
    public <T extends @Nullable Object> CompletableFuture<T> read(Meter meter, Function<Boolean, T> workThatMayBlock) {
        double charge = meter.charge();
        try {
            return CompletableFuture.completedFuture(workThatMayBlock.apply(false));
        } catch (WouldBlock notCached) {
            meter.rewindTo(charge);
            return onPool(() -> CompletableFuture.completedFuture(workThatMayBlock.apply(true)));
        } catch (RuntimeException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    /**
     * Commits what the work writes, after all earlier work with the same key.
     *
     * @param quick whether the work is short and needs no snapshot, so that it may be tried on this thread
     */
    public <T extends @Nullable Object> CompletableFuture<T> write(
            int containerId, Object key, boolean quick, Meter meter, Function<ItemWriter, T> work) {
        return queue.run(new QueueKey(containerId, key), pool, waited -> {
            Write<T> write = new Write<>(containerId, quick, meter, work);
            return quick && !waited ? write.attemptAtOnce() : onPool(write::attemptBlocking);
        });
    }

    /** As a quick {@link #write} that runs again, outside the queue, for as long as it writes what others have claimed. */
    public <T extends @Nullable Object> CompletableFuture<T> writeUnclaimed(
            int containerId, Object key, Meter meter, WriteClaims claims, Function<ItemWriter, T> work) {
        double charge = meter.charge();
        CompletableFuture<T> written = write(containerId, key, true, meter, items -> {
            T result = work.apply(items);
            ((ContainerWriter) items).yieldTo(claims);
            return result;
        });
        return written.exceptionallyCompose(failure -> CoreException.unwrap(failure) instanceof WriteClaims.Wait wait
                ? wait.over.thenComposeAsync(
                        released -> {
                            meter.checkDeadline();
                            meter.rewindTo(charge);
                            return writeUnclaimed(containerId, key, meter, claims, work);
                        },
                        pool)
                : CompletableFuture.failedFuture(failure));
    }

    /** Commits a unit of work that its caller retries, or not, by itself. */
    public CompletableFuture<Boolean> commit(UnitOfWork unit) {
        return unit.commit(pool);
    }

    /** Waits a little before another attempt, or throws the conflict if there have been enough. */
    public void backOff(CoreException conflict, int attempt, long startNanos, Meter meter) {
        meter.checkDeadline();
        if (System.nanoTime() - startNanos > PATIENCE_NANOS) {
            throw conflict;
        }
        if (attempt > 1) {
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextInt(Math.min(attempt, MAX_BACKOFF_MILLIS))));
        }
        engine.catalog().refresh();
    }

    private <T extends @Nullable Object> CompletableFuture<T> onPool(Supplier<CompletableFuture<T>> task) {
        return CompletableFuture.completedFuture(task).thenComposeAsync(Supplier::get, pool);
    }

    private final class Write<T extends @Nullable Object> {
        private final int containerId;
        private final boolean quick;
        private final Meter meter;
        private final Function<ItemWriter, T> work;
        private final double earlierCharge;
        private final long startNanos = System.nanoTime();
        private int attempts;

        Write(int containerId, boolean quick, Meter meter, Function<ItemWriter, T> work) {
            this.containerId = containerId;
            this.quick = quick;
            this.meter = meter;
            this.work = work;
            earlierCharge = meter.charge();
        }

        CompletableFuture<T> attemptAtOnce() {
            boolean guesses = engine.store().isShared() && forecast.expectsNewItems(containerId);
            return attempt(guesses ? Forecast.NOTHING_STORED : engine.store().cached());
        }

        CompletableFuture<T> attemptBlocking() {
            if (quick) {
                return attempt(engine.store());
            }
            try (Snapshot snapshot = engine.store().snapshot()) {
                return attempt(snapshot);
            }
        }

        CompletableFuture<T> attempt(StoreReader base) {
            meter.rewindTo(earlierCharge);
            CompletableFuture<T> outcome;
            try {
                UnitOfWork unit = new UnitOfWork(engine, base, true, meter);
                T result = base.equals(Forecast.NOTHING_STORED) ? runOnGuess(unit) : run(unit);
                outcome = unit.commit(pool).thenApply(committed -> result);
            } catch (RuntimeException | StackOverflowError failure) {
                outcome = CompletableFuture.failedFuture(failure);
            }
            return outcome.exceptionallyCompose(this::recover);
        }

        /** Quick work has no snapshot, so its reads are checked here if no commit will check them. */
        private T run(UnitOfWork unit) {
            T result;
            try {
                result = work.apply(unit.on(containerId));
            } catch (RuntimeException refusal) {
                if (quick && !(refusal instanceof WouldBlock)) {
                    unit.requireOneState();
                }
                throw refusal;
            } finally {
                if (unit.buffer().mayBlock()) {
                    forecast.note(containerId, unit.onlyCreates());
                }
            }
            if (quick && !unit.hasWrites()) {
                unit.requireOneState();
            }
            return result;
        }

        /** Only a commit checks a guess, so a refusal, or work that commits nothing, must be run on the real state. */
        private T runOnGuess(UnitOfWork unit) {
            try {
                T result = work.apply(unit.on(containerId));
                if (unit.onlyCreates()) {
                    return result;
                }
            } catch (RuntimeException unchecked) {
                // The real state may give another error, or none.
            }
            throw new WouldBlock();
        }

        private CompletableFuture<T> recover(Throwable wrapped) {
            Throwable failure = CoreException.unwrap(wrapped);
            if (failure instanceof WouldBlock) {
                return onPool(this::attemptBlocking);
            }
            if (failure instanceof CoreException conflict && conflict.kind() == CoreException.Kind.CONFLICT) {
                return onPool(() -> {
                    backOff(conflict, ++attempts, startNanos, meter);
                    return attemptBlocking();
                });
            }
            return CompletableFuture.failedFuture(failure);
        }
    }
}

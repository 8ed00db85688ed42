package io.pentacosm.gremlin.run;

import io.pentacosm.core.Transaction;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.gremlin.error.Failures;
import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.error.Status;
import io.pentacosm.gremlin.graph.MemoryBudget;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Requests that run one after another, and share their bindings and perhaps a transaction. Its state is touched only by
 * what is first in its queue.
 */
final class Session {
    /** As long as core keeps a snapshot. */
    static final Duration TRANSACTION_LIFE = Duration.ofSeconds(60);

    private static final long MAX_BINDING_BYTES = 1024 * 1024;

    private final Engine engine;
    private final String name;
    private Map<String, @Nullable Object> bindings = Map.of();
    private CompletableFuture<?> queue = CompletableFuture.completedFuture(null);
    private @Nullable Open open;

    private State state;

    /** Where the client believes it stands, which a rollback that it did not ask for does not change. */
    private enum State {
        IDLE,
        /** Outside a transaction, and a script has committed by itself. */
        COMMITTED,
        BEGUN,
        WRITTEN,
        /** Rolled back unasked: a commit would save only some of its writes, or rest on reads that no longer hold. */
        BROKEN
    }

    private record Open(Transaction transaction, Meter meter, long expiryTimer) {}

    Session(Engine engine, String name) {
        this.engine = engine;
        this.name = name;
        state = engine.brokenSessions().remove(name) ? State.BROKEN : State.IDLE;
    }

    /** Called on the connection's event loop. */
    synchronized void enqueue(Execution execution) {
        queue = queue.thenCompose(earlier -> {
            execution.start();
            return execution.ended();
        });
    }

    /** With {@code broken}, the client has not asked for it, and may come back on another connection. */
    void close(boolean broken) {
        later(() -> {
            if (broken && inTransaction()) {
                engine.brokenSessions().add(name);
            }
            reset();
        });
    }

    private synchronized void later(Runnable work) {
        queue = queue.thenRun(work);
    }

    /** The bindings so far with the new ones, which are kept for later scripts while they are small. */
    Map<String, @Nullable Object> bind(Map<String, @Nullable Object> added) {
        Map<String, @Nullable Object> all = new HashMap<>(bindings);
        all.putAll(added);
        bindings = MemoryBudget.sizeOf(all) <= MAX_BINDING_BYTES ? all : Map.of();
        return all;
    }

    boolean inTransaction() {
        return state != State.IDLE && state != State.COMMITTED;
    }

    /** The meter for the next request. A transaction keeps the one that it began with. */
    Meter nextMeter() {
        return open == null ? engine.account().meter() : open.meter().restart();
    }

    /** The open transaction, or a new one that charges this meter. */
    Transaction transaction(Meter meter) {
        if (open == null) {
            if (!engine.transactions().tryAcquire()) {
                throw Failures.throttled(
                        "At most " + Engine.MAX_OPEN_TRANSACTIONS + " transactions may be open.",
                        Duration.ofSeconds(1));
            }
            try {
                Transaction begun = engine.account().begin(Transaction.Isolation.SERIALIZABLE, meter);
                long timer = engine.vertx().setTimer(TRANSACTION_LIFE.toMillis(), id -> later(() -> expire(id)));
                open = new Open(begun, meter, timer);
                state = inTransaction() ? state : State.BEGUN;
            } catch (RuntimeException failure) {
                engine.transactions().release();
                throw failure;
            }
        }
        return open.transaction();
    }

    /** A request has changed the graph. */
    void noteWrite() {
        if (state != State.BROKEN) {
            state = inTransaction() ? State.WRITTEN : State.COMMITTED;
        }
    }

    /** The caller then resets the session, as after {@link #rollback}. */
    void commit() {
        if (state == State.BROKEN) {
            throw new GremlinException(
                    Status.CONCURRENT_UPDATE,
                    "Nothing was committed: the transaction was rolled back earlier, by a failed request, a lost"
                            + " connection or its limit of " + TRANSACTION_LIFE.toSeconds() + " seconds.");
        }
        if (open != null) {
            CoreException.await(open.transaction().commit());
        }
    }

    void rollback() {
        end();
        if (state == State.COMMITTED) {
            throw GremlinException.cannotRun(
                    "Nothing was rolled back: each script commits by itself unless g.tx().begin() comes first.");
        }
    }

    /** Rolls back after a failure, which the client hears of. It may go on, if no earlier write is lost. */
    void abort() {
        state = state == State.WRITTEN ? State.BROKEN : state;
        end();
    }

    /** Ends any transaction, as the client knows. */
    void reset() {
        state = State.IDLE;
        end();
    }

    private void expire(long timer) {
        if (open != null && open.expiryTimer() == timer) {
            state = State.BROKEN;
            end();
        }
    }

    private void end() {
        if (open != null) {
            engine.vertx().cancelTimer(open.expiryTimer());
            open.transaction().close();
            engine.transactions().release();
            open = null;
        }
    }
}

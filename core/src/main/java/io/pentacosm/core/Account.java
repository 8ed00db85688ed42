package io.pentacosm.core;

import com.google.common.util.concurrent.Striped;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.backup.Backups;
import io.pentacosm.core.backup.CheckReport;
import io.pentacosm.core.backup.Checker;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.AccountHistory;
import io.pentacosm.core.feed.FeedWaiters;
import io.pentacosm.core.jobs.CopyProgress;
import io.pentacosm.core.jobs.Maintenance;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.peers.Peers;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.write.Attempts;
import io.pentacosm.core.write.WriteClaims;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An open account. Look-ups of databases and containers never block. Creating, altering and dropping them does, so an
 * event loop hands that to {@link #workers}.
 *
 * <p>Failures are {@link CoreException}s. Futures complete on core's own threads, which their dependents must not hold
 * up: hop to an event loop or to the workers first.
 */
public final class Account implements AutoCloseable {
    private final Engine engine;
    private final Pools pools = new Pools();
    private final Attempts attempts;
    private final WriteClaims claims;
    private final FeedWaiters waiters;
    private final Maintenance maintenance;
    private final Striped<Lock> retryLocks = Striped.custom(64, () -> new ReentrantLock(true));

    private Account(Store store, AccountSettings settings, Extensions extensions) {
        engine = new Engine(store, settings, extensions);
        attempts = new Attempts(engine, pools.internal());
        claims = new WriteClaims(store);
        waiters = new FeedWaiters(engine);
        maintenance = new Maintenance(engine, attempts, waiters);
    }

    /** Takes over the store, and closes it if it cannot be used ({@link io.pentacosm.core.store.StoreOpenException}). */
    public static Account open(Store store, AccountSettings settings, Extensions extensions) {
        try {
            return new Account(store, settings, extensions);
        } catch (RuntimeException failure) {
            store.close();
            throw failure;
        }
    }

    public AccountSettings settings() {
        return engine.settings();
    }

    /** Threads for adapters' work that blocks. When too much is waiting, it refuses more as {@code UNAVAILABLE}. */
    public Executor workers() {
        return pools.workers();
    }

    /** A meter for one request at the account's default consistency. */
    public Meter meter() {
        return new Meter().consistency(settings().consistency());
    }

    /** In order of creation. */
    public List<Database> databases() {
        return engine.catalog().databases().stream()
                .map(definition -> new Database(this, definition.id()))
                .toList();
    }

    /** The definitions of {@link #databases}, which a concurrent drop cannot disturb. */
    public List<DatabaseDefinition> databaseDefinitions() {
        return engine.catalog().databases();
    }

    public @Nullable Database findDatabase(String name) {
        DatabaseDefinition definition = engine.catalog().database(name);
        return definition == null ? null : new Database(this, definition.id());
    }

    public @Nullable Database findDatabase(int id) {
        return engine.catalog().database(id) == null ? null : new Database(this, id);
    }

    public Database database(String name) {
        Database database = findDatabase(name);
        if (database == null) {
            confirmAbsence();
            throw new CoreException(
                    CoreException.Kind.DATABASE_NOT_FOUND, "The database '" + name + "' does not exist.");
        }
        return database;
    }

    public @Nullable Container findContainer(String database, String name) {
        Database found = findDatabase(database);
        return found == null ? noContainer() : found.findContainer(name);
    }

    public @Nullable Container findContainer(int id) {
        return engine.catalog().container(id) == null ? null : new Container(this, id);
    }

    public Container container(String database, String name) {
        return database(database).container(name);
    }

    @CanIgnoreReturnValue
    public Database createDatabase(String name, DatabaseSettings settings) {
        return new Database(
                this, engine.definitions().createDatabase(name, settings, false).id());
    }

    /** The database of this name, made with default settings if there is none. */
    @CanIgnoreReturnValue
    public Database ensureDatabase(String name) {
        return ensureDatabase(name, DatabaseSettings.defaults());
    }

    /** The database of this name, made with these settings if there is none. */
    @CanIgnoreReturnValue
    public Database ensureDatabase(String name, DatabaseSettings settings) {
        Database found = findDatabase(name);
        return found != null
                ? found
                : new Database(
                        this,
                        engine.definitions()
                                .createDatabase(name, settings, true)
                                .id());
    }

    /** False while the store is away, or takes no writes from this server. Never blocks. */
    public boolean isAvailable() {
        return engine.peers().isInTouch();
    }

    /** Rises with every change to any definition. */
    public long catalogVersion() {
        return engine.catalog().version();
    }

    /** Returns the call that removes the listener. */
    @CanIgnoreReturnValue
    public Runnable listen(CatalogListener listener) {
        return engine.catalog().listen(listener.ofNamed());
    }

    public AccountHistory history() {
        return new AccountHistory(engine, waiters);
    }

    public Resources resources(String kind) {
        return new Resources(engine.store(), 0, kind);
    }

    /** The present moment. Null on a store that servers share, where keeping one would take a connection from the transactions. */
    public @Nullable Moment holdMoment() {
        return isShared() ? null : new Moment(engine);
    }

    /** Whether other servers may be serving the account too. */
    public boolean isShared() {
        return engine.store().isShared();
    }

    /** Starts a transaction that the caller commits, retries and closes. It may span requests, for up to 60 seconds. */
    public Transaction begin(Transaction.Isolation isolation, Meter meter) {
        return new Transaction(this, isolation, meter);
    }

    /**
     * Runs the work in a serializable transaction and commits it, blocking until it is durable. After a conflict the work
     * runs again, so it must have no other effect; those that have to retry take turns.
     */
    @CanIgnoreReturnValue
    public <T extends @Nullable Object> T transact(Meter meter, Function<Transaction, T> work) {
        long startNanos = System.nanoTime();
        double earlierCharge = meter.charge();
        Lock turn = null;
        try {
            for (int attempt = 1; ; attempt++) {
                Transaction transaction = begin(Transaction.Isolation.SERIALIZABLE, meter);
                try (transaction) {
                    T result = work.apply(transaction);
                    CoreException.await(transaction.commit());
                    return result;
                } catch (CoreException failure) {
                    if (failure.kind() != CoreException.Kind.CONFLICT) {
                        throw failure;
                    }
                    meter.rewindTo(earlierCharge);
                    if (turn == null) {
                        turn = retryLocks.get(transaction.firstContainerId());
                        turn.lock();
                        startNanos = System.nanoTime();
                    }
                    attempts.backOff(failure, attempt, startNanos, meter);
                }
            }
        } finally {
            if (turn != null) {
                turn.unlock();
            }
        }
    }

    /** Sweeps expired items, trims history and splits partitions now, rather than at the next period. Blocks. */
    public void maintain() {
        maintenance.runOnce();
    }

    /** Starts copying a container into an empty one in the background, or takes up that copy if it was begun before. */
    public void startCopy(Container source, Container target) {
        maintenance.copies().start(source.id(), target.id());
    }

    /** The state of the copy into this container, or null if there never was one. Blocks. */
    public @Nullable CopyProgress copyProgress(Container target) {
        return maintenance.copies().progress(target.id());
    }

    /** Writes the whole account as it is at one moment, while it goes on serving. {@link Backups#restore} reads it. */
    public void backUp(OutputStream out) throws IOException {
        Backups.write(engine.store(), out);
    }

    /** Verifies indexes, unique keys, counts and the change feed against the items, at one moment. */
    public CheckReport check() {
        return new Checker(engine).run(container -> true);
    }

    /** Lets the work under way finish, then closes the store. */
    @Override
    public void close() {
        maintenance.close();
        waiters.close();
        pools.close();
        engine.peers().close();
        engine.store().close();
    }

    /**
     * To be called before telling a client that a database or container does not exist. Fails as {@code UNAVAILABLE} if one
     * may have been made without this server's knowing. Never blocks.
     */
    public void confirmAbsence() {
        if (!engine.peers().isOnRoster()) {
            throw Peers.outOfTouch();
        }
    }

    @Nullable
    Container noContainer() {
        confirmAbsence();
        return null;
    }

    Engine engine() {
        return engine;
    }

    WriteClaims claims() {
        return claims;
    }

    FeedWaiters waiters() {
        return waiters;
    }

    Maintenance maintenance() {
        return maintenance;
    }

    Attempts attempts() {
        return attempts;
    }
}

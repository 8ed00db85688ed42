package io.pentacosm.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.backup.CheckReport;
import io.pentacosm.core.backup.Checker;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.plan.ContainerReader;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.rule.Schema;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.throughput.Limiter;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.write.UnitOfWork;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A handle on one container. Once that is dropped, every call fails as {@code CONTAINER_NOT_FOUND}.
 *
 * <p>Methods that return a future are safe on an event loop. Their work may run more than once, so it must have no effect
 * but through the reader or writer that it is given, and must let any exception that it does not know pass.
 */
public final class Container {
    private final Account account;
    private final Engine engine;
    private final int id;

    Container(Account account, int id) {
        this.account = account;
        this.id = id;
        engine = account.engine();
    }

    public int id() {
        return id;
    }

    public ContainerDefinition definition() {
        return engine.catalog().requireContainer(id);
    }

    public String name() {
        return definition().name();
    }

    public ContainerSettings settings() {
        return definition().settings();
    }

    public Database database() {
        return new Database(account, definition().databaseId());
    }

    public Addresses addresses() {
        return layout().addresses();
    }

    /** The compiled schema, if there is one. */
    public @Nullable Schema schema() {
        return layout().schema();
    }

    public Partitions partitions() {
        return new Partitions(engine, layout());
    }

    /** When the item expires under the container's rules and its own, in milliseconds since 1970, or {@link Item#NEVER}. */
    public long expiresMillis(Item item) {
        return layout().expiresMillis(item);
    }

    /** Blocking reads of the current state. Its cursors may be kept across requests, and see writes made meanwhile. */
    public ItemReader reader(Meter meter) {
        return reader(layout(), engine.store(), meter);
    }

    /** Runs blocking reads on one state of the container, where the store keeps snapshots cheaply. */
    public <T extends @Nullable Object> T read(Meter meter, Function<ItemReader, T> work) {
        Layout layout = layout();
        try (Snapshot view = engine.store().requestView()) {
            return work.apply(reader(layout, view, meter));
        }
    }

    /** A point read, answered at once if the item is in memory. */
    public CompletableFuture<@Nullable Item> getAsync(ItemKey key, Meter meter) {
        return account.attempts()
                .<@Nullable Item>read(
                        meter,
                        mayBlock -> reader(
                                        layout(),
                                        mayBlock
                                                ? engine.store()
                                                : engine.store().cached(),
                                        meter)
                                .get(key));
    }

    /** As {@link #read}, for short work: it runs on this thread while it reads little and finds that in memory. */
    public <T extends @Nullable Object> CompletableFuture<T> readAsync(Meter meter, Function<ItemReader, T> work) {
        return account.attempts().read(meter, mayBlock -> {
            Layout layout = layout();
            try (Snapshot view =
                    mayBlock ? engine.store().requestView() : engine.store().cachedSnapshot()) {
                return work.apply(reader(layout, view, meter));
            }
        });
    }

    /** As {@link #readAsync}, but gives null rather than leave this thread, for a caller with its own way to wait. */
    public <T> @Nullable T tryRead(Meter meter, Function<ItemReader, @Nullable T> work) {
        try (Snapshot view = engine.store().cachedSnapshot()) {
            return work.apply(reader(layout(), view, meter));
        } catch (WouldBlock notCached) {
            return null;
        }
    }

    /** Charges for reads that the caller has remembered, and so need not repeat. */
    public void charge(Meter meter, double units) {
        engine.limiter().charge(meter, definition(), Limiter.ANY_BUCKET, units);
    }

    /**
     * As {@link #tryRead}, for one attempt at a serializable transaction. If this throws or gives null, nothing was
     * written. The future fails as {@code CONFLICT} if another write came first.
     */
    public <T> @Nullable CompletableFuture<T> tryWrite(Meter meter, Function<ItemWriter, T> work) {
        UnitOfWork unit;
        T result;
        try (Snapshot view = engine.store().cachedSnapshot()) {
            unit = new UnitOfWork(engine, view, true, meter);
            result = work.apply(unit.on(id));
        } catch (WouldBlock notCached) {
            return null;
        }
        return account.attempts().commit(unit).thenApply(written -> result);
    }

    /**
     * Runs short work on one item and commits it. Writers of the same item queue. The work may run on this thread, and
     * may read and write other items too; all that it read still holds when its writes commit.
     */
    public <T extends @Nullable Object> CompletableFuture<T> write(
            ItemKey key, Meter meter, Function<ItemWriter, T> work) {
        return account.attempts().write(id, key, true, meter, work);
    }

    /** As {@link #write}, but where an open transaction on this server has written the same, waits for it to end rather than make it conflict. */
    public <T extends @Nullable Object> CompletableFuture<T> writeAfterTransactions(
            ItemKey key, Meter meter, Function<ItemWriter, T> work) {
        return account.claims().isEmpty()
                ? write(key, meter, work)
                : account.attempts().writeUnclaimed(id, key, meter, account.claims(), work);
    }

    /**
     * Runs work of any length on a snapshot, off this thread, and commits it as a serializable transaction. Such
     * transactions on the same partition queue. Keeping the work inside the partition is up to the caller.
     */
    public <T extends @Nullable Object> CompletableFuture<T> writeInPartition(
            Key partition, Meter meter, Function<ItemWriter, T> work) {
        return account.attempts().write(id, partition, false, meter, work);
    }

    /** Changes the settings atomically. The change may run again, and may refuse by throwing. New indexes fill in the background. */
    @CanIgnoreReturnValue
    public ContainerDefinition alter(UnaryOperator<ContainerSettings> change) {
        return engine.definitions().alterContainer(id, change);
    }

    /**
     * Completes once the chosen indexes of this version of the definition, such as {@link #alter} returned, are ready. If one
     * cannot be built, as when a unique one meets a duplicate, it is removed from the settings and the future fails with the cause.
     */
    public CompletableFuture<ContainerDefinition> indexesBuilt(ContainerDefinition version, Predicate<String> byName) {
        return account.maintenance().backfills().whenBuilt(version, byName);
    }

    public ChangeFeed changes() {
        return new ChangeFeed(engine, id, account.waiters());
    }

    /** As {@link Account#check}, for this container alone. */
    public CheckReport check() {
        return new Checker(engine).run(container -> container.id() == id);
    }

    /** Gives a field its kind before any item has it. Does nothing if it has one. */
    public void declareField(String name, FieldKind kind) {
        engine.definitions().update(id, definition -> definition.withFields(Map.of(name, kind)));
    }

    /** Moves the container to another name, atomically dropping any there if told to. The handle stays good. */
    public void rename(Database database, String name, boolean replace) {
        engine.definitions().renameContainer(id, database.id(), name, settings -> replace);
    }

    /** Takes a name in its database. Fails as {@code ALREADY_EXISTS} if that is of a container with other settings than these. */
    public void replace(String name, ContainerSettings expected) {
        engine.definitions().renameContainer(id, definition().databaseId(), name, expected::equals);
    }

    /** Atomically replaces the container by an empty one with the same name and settings, and a new id. */
    @CanIgnoreReturnValue
    public Container truncate() {
        return new Container(account, engine.definitions().truncateContainer(id).id());
    }

    /** Drops it only if it holds no item, even one that is being written at this moment. */
    public void dropIfEmpty() {
        engine.definitions().dropEmptyContainer(id, engine.store());
    }

    /** Drops it unless it has been renamed, as by a rename whose outcome is unknown. */
    public void dropIfNamed(String name) {
        engine.definitions().dropContainerIfNamed(id, name);
    }

    public void drop() {
        engine.definitions().dropContainer(id);
    }

    public Resources resources(String kind) {
        return new Resources(engine.store(), id, kind);
    }

    private Layout layout() {
        return engine.layout(id);
    }

    private ItemReader reader(Layout layout, StoreReader state, Meter meter) {
        engine.peers().requireCurrentCatalog(state.mayBlock());
        return new ContainerReader(ReadContext.plain(engine, layout, state, meter));
    }
}

package io.pentacosm.core.jobs;

import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.write.Attempts;
import io.pentacosm.core.write.ContainerWriter;
import io.pentacosm.core.write.UnitOfWork;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds a container's older items to its new indexes. Writes keep those up meanwhile, and reads wait until they are ready. */
public final class Backfills implements CatalogListener {
    private static final Logger LOG = LoggerFactory.getLogger(Backfills.class);

    /** Items and hidden items: no other key lies between them. */
    private static final ByteRange ALL_ITEMS =
            new ByteRange(Space.ITEM.key(), Space.HIDDEN.all().to());

    private record Backfill(int containerId) {}

    private record IndexShard(int indexId, long shard) {}

    private record Waiter(int containerId, List<Integer> indexIds, CompletableFuture<ContainerDefinition> built) {}

    private final Engine engine;
    private final Attempts attempts;
    private final Background background;
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

    Backfills(Engine engine, Attempts attempts, Background background) {
        this.engine = engine;
        this.attempts = attempts;
        this.background = background;
    }

    /** Waits for some of the indexes of this version of a container's definition. */
    public CompletableFuture<ContainerDefinition> whenBuilt(ContainerDefinition container, Predicate<String> byName) {
        Waiter waiter = new Waiter(
                container.id(),
                container.indexes().all().stream()
                        .filter(index ->
                                !index.ready() && byName.test(index.definition().name()))
                        .map(IndexState::id)
                        .toList(),
                new CompletableFuture<>());
        waiters.add(waiter);
        settle(waiter);
        return waiter.built;
    }

    @Override
    public void containerChanged(
            DatabaseDefinition database, @Nullable ContainerDefinition before, @Nullable ContainerDefinition after) {
        waiters.forEach(this::settle);
        if (after != null) {
            resume(after);
        }
    }

    void resume(ContainerDefinition container) {
        if (!container.indexes().allReady()) {
            Batches batches = new Batches(engine, attempts);
            Map<IndexShard, ByteRange> extents = new HashMap<>();
            background.start(new Backfill(container.id()), () -> step(container.id(), batches, extents));
        }
    }

    void close() {
        waiters.forEach(waiter -> waiter.built.completeExceptionally(
                new CoreException(CoreException.Kind.UNAVAILABLE, "The server is shutting down.")));
    }

    private void settle(Waiter waiter) {
        ContainerDefinition container = engine.catalog().container(waiter.containerId);
        Integer lost = container == null
                ? null
                : waiter.indexIds.stream()
                        .filter(id -> !container.indexes().has(id))
                        .findFirst()
                        .orElse(null);
        if (container == null) {
            waiter.built.completeExceptionally(
                    new CoreException(CoreException.Kind.CONTAINER_NOT_FOUND, "The container has been dropped."));
        } else if (lost != null) {
            background.once(() -> waiter.built.completeExceptionally(whyLost(container.id(), lost)));
        } else if (container.indexes().all().stream()
                .allMatch(index -> index.ready() || !waiter.indexIds.contains(index.id()))) {
            waiter.built.complete(container);
        } else {
            return;
        }
        waiters.remove(waiter);
    }

    private boolean step(int containerId, Batches batches, Map<IndexShard, ByteRange> extents) {
        Index index = engine.layout(containerId).indexes().stream()
                .filter(candidate -> !candidate.ready())
                .findFirst()
                .orElse(null);
        if (index == null) {
            return false;
        }
        try {
            if (!batches.step((unit, size) -> fill(unit, containerId, index, size, extents))) {
                engine.definitions()
                        .update(
                                containerId,
                                container -> container.withIndexes(
                                        container.indexes().withReady(index.id())));
            }
        } catch (CoreException failure) {
            if (!Batches.isFinal(failure) || failure.kind() == CoreException.Kind.CONTAINER_NOT_FOUND) {
                throw failure;
            }
            giveUp(containerId, index, failure);
        }
        return true;
    }

    /** Returns whether it found anything to add. */
    private boolean fill(UnitOfWork unit, int containerId, Index index, int size, Map<IndexShard, ByteRange> extents) {
        ContainerWriter writer = unit.on(containerId);
        ContainerDefinition container = writer.layout().definition();
        byte[] progressKey = Space.BACKFILL.key(index.id(), Space.INDEX_ID_BYTES);
        for (long shard : container.indexes().has(index.id()) ? container.shards() : List.<Long>of()) {
            byte[] reached = unit.buffer().getGuarded(shard, progressKey);
            ByteRange extent = extents.computeIfAbsent(new IndexShard(index.id(), shard), unused -> extentOf(shard));
            StoreReader.Page page =
                    engine.store().scan(shard, reached == null ? extent : extent.beyond(reached, false), false, size);
            if (!page.entries().isEmpty()) {
                page.entries().forEach(entry -> writer.backfill(index, shard, entry.key()));
                unit.buffer().put(shard, progressKey, page.lastKey());
                return true;
            }
        }
        return false;
    }

    /** Where the shard's items lie now. Any past that will be indexed as they are written, and following them might never end. */
    private ByteRange extentOf(long shard) {
        StoreReader.Page last = engine.store().scan(shard, ALL_ITEMS, true, 1);
        return new ByteRange(
                ALL_ITEMS.from(), last.entries().isEmpty() ? ALL_ITEMS.from() : Bytes.justAfter(last.lastKey()));
    }

    /** Why indexes were given up, by index id, for those who ask afterwards or on another server. */
    private Resources failures(int containerId) {
        return new Resources(engine.store(), containerId, "index failure");
    }

    private CoreException whyLost(int containerId, int indexId) {
        try {
            BsonDocument failure = failures(containerId).get(Integer.toString(indexId));
            return failure == null
                    ? CoreException.invalid("The index was dropped.")
                    : new CoreException(
                            CoreException.Kind.valueOf(failure.getString("kind").getValue()),
                            failure.getString("message").getValue(),
                            failure.getDocument("details"));
        } catch (CoreException unavailable) {
            return unavailable;
        }
    }

    private void giveUp(int containerId, Index index, CoreException cause) {
        String name = index.definition().name();
        LOG.info("The index {} was not built: {}", name, cause.getMessage());
        failures(containerId)
                .update(
                        Integer.toString(index.id()),
                        earlier -> new BsonDocument(
                                        "kind", new BsonString(cause.kind().name()))
                                .append("message", new BsonString(cause.getMessage()))
                                .append("details", cause.details()));
        engine.definitions()
                .alterContainer(
                        containerId,
                        settings -> isBeingBuilt(containerId, index)
                                ? settings.withoutIndex(name)
                                        .withExpiry(settings.expiry().without(name))
                                : settings);
    }

    /** Since this server last looked, the index may have been dropped, or finished by the lease's next holder. */
    private boolean isBeingBuilt(int containerId, Index index) {
        return engine.catalog().requireContainer(containerId).indexes().all().stream()
                .anyMatch(state -> state.id() == index.id() && !state.ready());
    }
}

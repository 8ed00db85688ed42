package io.pentacosm.core.write;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.throughput.Meter;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One attempt at a transaction: its reads, its buffered writes, and the commit that they become. */
public final class UnitOfWork {
    private final Engine engine;
    private final Meter meter;
    private final ReadContext.Mode mode;
    private final WriteBuffer buffer;
    private final ChangeSet changes = new ChangeSet();
    private final Map<Integer, ContainerWriter> writers = new HashMap<>();

    /** @param serializable whether to guard all that is read, or only the items that are written */
    public UnitOfWork(Engine engine, StoreReader base, boolean serializable, Meter meter) {
        this.engine = engine;
        this.meter = meter;
        mode = serializable ? ReadContext.Mode.GUARDED : ReadContext.Mode.SNAPSHOT;
        buffer = new WriteBuffer(base, serializable);
    }

    public ContainerWriter on(int containerId) {
        engine.peers().requireCurrentCatalog(buffer.mayBlock());
        return writers.computeIfAbsent(
                containerId,
                id -> new ContainerWriter(
                        new ReadContext(engine, engine.layout(id), buffer, buffer.unguarded(), meter, mode),
                        buffer,
                        changes));
    }

    /** Takes up the container's present definition. False, and nothing changes, if this has written to it. */
    public boolean reopen(int containerId) {
        if (engine.layout(containerId).definition().shards().stream().anyMatch(buffer::hasWritesIn)) {
            return false;
        }
        if (writers.remove(containerId) != null) {
            ContainerWriter unused = on(containerId);
        }
        return true;
    }

    /** For background work, which commits its progress together with its writes. */
    public WriteBuffer buffer() {
        return buffer;
    }

    public boolean hasWrites() {
        return buffer.hasWrites();
    }

    /** For work off a snapshot that ends without a commit: fails as {@code CONFLICT} if a write came between its reads. */
    public void requireOneState() {
        if (!buffer.readOneState()) {
            throw conflict();
        }
    }

    /** Whether this writes, has found no key that it read, and has nothing to tell the catalog ahead of its commit. */
    boolean onlyCreates() {
        return hasWrites() && !buffer.foundStoredKey() && !hasNewFields();
    }

    private boolean hasNewFields() {
        return writers.values().stream().anyMatch(writer -> !writer.newFields().isEmpty());
    }

    /**
     * Commits, without blocking. Fails as {@code CONFLICT} if something that was guarded has changed.
     *
     * @param blocking runs the rare step that must wait
     */
    public CompletableFuture<Boolean> commit(Executor blocking) {
        if (!hasWrites()) {
            boolean readOneState = engine.store().snapshotsSpanShards()
                    || buffer.shardCount() <= 1
                    || mode != ReadContext.Mode.GUARDED;
            return readOneState ? CompletableFuture.completedFuture(false) : send().thenApply(unchanged -> false);
        }
        // New fields reach the catalog first, so that no reader meets an item whose columns it does not know.
        if (hasNewFields()) {
            return CompletableFuture.runAsync(this::declareFields, blocking).thenCompose(declared -> send());
        }
        return send();
    }

    private void declareFields() {
        writers.forEach((id, writer) ->
                engine.definitions().update(id, definition -> definition.withFields(writer.newFields())));
    }

    private CompletableFuture<Boolean> send() {
        Commit commit = new Commit();
        buffer.addTo(commit);
        changes.addTo(commit, engine.ticksAfter(0));
        commit.shards().forEach((shard, write) -> {
            if (shard != CatalogKeys.SHARD) {
                write.guard(requireNonNull(writers.get(ContainerDefinition.ownerOf(shard)))
                        .layout()
                        .versionGuard());
            }
        });
        return engine.store().commit(commit).thenApply(outcome -> {
            if (outcome instanceof Outcome.Committed committed) {
                committed.sequences().values().forEach(meter::committedAt);
                return true;
            }
            if (outcome instanceof Outcome.OverLimit) {
                throw new CoreException(
                        CoreException.Kind.PARTITION_FULL,
                        "The logical partition has reached its limit of "
                                + engine.settings().sizes().logicalPartitionBytes() + " bytes.");
            }
            throw conflict();
        });
    }

    private static CoreException conflict() {
        return new CoreException(
                CoreException.Kind.CONFLICT, "Another write changed the same data first. Run the operation again.");
    }
}

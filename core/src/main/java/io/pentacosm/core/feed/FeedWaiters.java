package io.pentacosm.core.feed;

import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.layout.Engine;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The readers that wait for a shard's next change. */
public final class FeedWaiters implements CatalogListener, AutoCloseable {
    private record Waiter(long position, CompletableFuture<Boolean> woken) {}

    private final Engine engine;
    private final Map<Long, Set<Waiter>> byShard = new ConcurrentHashMap<>();

    public FeedWaiters(Engine engine) {
        this.engine = engine;
        engine.store().listen(this::wake);
        engine.catalog().listen(this);
    }

    CompletableFuture<Boolean> whenPast(long shard, long position) {
        Waiter waiter = new Waiter(position, new CompletableFuture<>());
        Set<Waiter> waiting = byShard.computeIfAbsent(shard, unused -> ConcurrentHashMap.newKeySet());
        waiting.add(waiter);
        CompletableFuture<Boolean> unused = waiter.woken.whenComplete((woken, failure) -> waiting.remove(waiter));
        // The change, or the drop, may have come just before the waiter was added.
        if (engine.store().lastSeenSequence(shard) > position
                || engine.catalog().container(ContainerDefinition.ownerOf(shard)) == null) {
            waiter.woken.complete(true);
        }
        return waiter.woken;
    }

    @Override
    public void containerChanged(
            DatabaseDefinition database, @Nullable ContainerDefinition before, @Nullable ContainerDefinition after) {
        if (before != null && after == null) {
            before.shards().forEach(this::release);
        }
    }

    @Override
    public void close() {
        byShard.keySet().forEach(this::release);
    }

    private void wake(long shard) {
        for (Waiter waiter : byShard.getOrDefault(shard, Set.of())) {
            if (engine.store().lastSeenSequence(shard) > waiter.position) {
                waiter.woken.complete(true);
            }
        }
    }

    private void release(long shard) {
        Objects.requireNonNullElse(byShard.remove(shard), Set.<Waiter>of())
                .forEach(waiter -> waiter.woken.complete(true));
    }
}

package io.pentacosm.core.feed;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Reads one container's changes. A position is a shard's sequence number: 0 is the beginning. All but {@link #whenPast} block. */
public final class ChangeFeed {
    /** How far out of order the times of concurrent commits are taken to be at most. */
    private static final long CLOCK_SLACK_TICKS = 10 * Item.TICKS_PER_SECOND;

    private final Engine engine;
    private final Supplier<Layout> layout;
    private final FeedWaiters waiters;
    private final boolean wholeCommits;

    public ChangeFeed(Engine engine, int containerId, FeedWaiters waiters) {
        this(engine, () -> engine.layout(containerId), waiters, false);
    }

    ChangeFeed(Engine engine, Supplier<Layout> layout, FeedWaiters waiters, boolean wholeCommits) {
        this.engine = engine;
        this.layout = layout;
        this.waiters = waiters;
        this.wholeCommits = wholeCommits;
    }

    /** This feed with pages that go past their limit to the end of a commit, as far as a page's bytes allow. */
    public ChangeFeed inWholeCommits() {
        return new ChangeFeed(engine, layout, waiters, true);
    }

    public ContainerDefinition definition() {
        return layout.get().definition();
    }

    public Addresses addresses() {
        return layout.get().addresses();
    }

    public int shardCount() {
        return definition().shardCount();
    }

    /** The position after all that has been committed. */
    public long now(int shard) {
        return engine.store().sequence(shard(shard));
    }

    /** The position just before the first change at or after the time. */
    public long positionAt(int shardIndex, Instant time) {
        long shard = shard(shardIndex);
        long ticks = LongMath.saturatedAdd(
                LongMath.saturatedMultiply(time.getEpochSecond(), Item.TICKS_PER_SECOND), time.getNano() / 100);
        long end = engine.store().sequence(shard);
        long low = 0;
        for (long high = end; low < high; ) {
            long middle = (low + high) >>> 1;
            List<StoreReader.Entry> next =
                    engine.store().scan(shard, after(middle), false, 1).entries();
            if (!next.isEmpty() && LogEntry.decode(next.get(0).value()).ticks() + CLOCK_SLACK_TICKS < ticks) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        while (true) {
            StoreReader.Page page = engine.store().scan(shard, after(low), false, 1000);
            for (StoreReader.Entry entry : page.entries()) {
                if (LogEntry.decode(entry.value()).ticks() >= ticks) {
                    return sequenceOf(entry) - 1;
                }
                low = sequenceOf(entry);
            }
            if (!page.more()) {
                return Math.max(low, end);
            }
        }
    }

    /** The latest version of each live item that was last written after the position. No position is too old. */
    public FeedPage latest(FeedScope scope, long position, int limit, Meter meter) {
        return read(scope, position, limit, meter, false);
    }

    /** Every change after the position, deletes too, with both images. Fails as {@code HISTORY_LOST} if that is too old. */
    public FeedPage history(FeedScope scope, long position, int limit, Meter meter) {
        return read(scope, position, limit, meter, true);
    }

    /** Completes once the shard has a change past the position, or the container is dropped. Complete or cancel it to stop waiting. */
    public CompletableFuture<Boolean> whenPast(int shard, long position) {
        return waiters.whenPast(shard(shard), position);
    }

    /** The log entries past a position. */
    public static ByteRange after(long position) {
        return Space.LOG.all().beyond(Space.LOG.key(position, Long.BYTES), false);
    }

    public static long sequenceOf(StoreReader.Entry logged) {
        return Bytes.unsigned(logged.key(), 1, Long.BYTES);
    }

    public static long trimmedThrough(StoreReader store, long shard) {
        byte[] trimmed = store.get(shard, Space.TRIMMED.key());
        return trimmed == null ? 0 : Longs.fromByteArray(trimmed);
    }

    private FeedPage read(FeedScope scope, long position, int limit, Meter meter, boolean allVersions) {
        if (position < 0 || limit < 1) {
            throw CoreException.invalid("A change feed needs a position of 0 or more and a page size of 1 or more.");
        }
        engine.peers().requireCurrentCatalog(true);
        long shard = shard(scope.shard());
        // Taken first: all up to here is in the view, so the position may move to it.
        long end = engine.store().sequence(shard);
        try (Snapshot view = engine.store().requestView()) {
            return new FeedRead(ReadContext.plain(engine, layout.get(), view, meter), scope, allVersions, wholeCommits)
                    .page(position, end, limit);
        }
    }

    private long shard(int index) {
        ContainerDefinition definition = definition();
        if (index < 0 || index >= definition.shardCount()) {
            throw CoreException.invalid("The change feed position belongs to another container.");
        }
        return definition.shard(index);
    }
}

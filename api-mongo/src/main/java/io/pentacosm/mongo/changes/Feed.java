package io.pentacosm.mongo.changes;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.feed.FeedPage;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One watched container: how far each shard has been read, and the changes that are read but not yet sent. */
final class Feed {
    private static final int PAGE_SIZE = 100;
    private static final long MAX_RESCUED_BYTES = 32L << 20;
    private static final int CHANGE_OVERHEAD_BYTES = 300;
    private static final long NO_END = Long.MAX_VALUE;

    /** One shard. Its position is that of the last change sent. */
    static final class Shard {
        private final Deque<Change> unsent = new ArrayDeque<>();
        private long position;
        private boolean caughtUp = true;

        @Nullable
        Change peek() {
            return unsent.peekFirst();
        }

        Change take() {
            Change change = unsent.removeFirst();
            position = change.sequence();
            return change;
        }

        /** Whether there was more to read after the last page. */
        boolean isBehind() {
            return !caughtUp;
        }
    }

    private final int containerId;
    private final int databaseId;
    private final List<Shard> shards = new ArrayList<>();
    private Namespace namespace;
    private @Nullable StoredCollection collection;
    private long endTicks = NO_END;
    private boolean lostChanges;

    Feed(ResumeToken.Place place) {
        containerId = place.containerId();
        databaseId = place.databaseId();
        namespace = place.namespace();
        for (long position : place.positions()) {
            Shard shard = new Shard();
            shard.position = position;
            shards.add(shard);
        }
    }

    ResumeToken.Place place() {
        return new ResumeToken.Place(
                containerId,
                databaseId,
                namespace,
                shards.stream().map(shard -> shard.position).toList());
    }

    Namespace namespace() {
        return namespace;
    }

    void rename(Namespace renamed) {
        namespace = renamed;
        endTicks = NO_END;
    }

    List<Shard> shards() {
        return shards;
    }

    /** The collection as it was when the unsent changes were read. */
    StoredCollection collection() {
        return requireNonNull(collection);
    }

    /** Reads a page of each shard that has nothing unsent. Returns the container's name now, or null if it is gone. */
    @Nullable
    Namespace fill(Account account, Meter meter) {
        Container container = account.findContainer(containerId);
        shards.forEach(shard -> shard.caughtUp |= shard.unsent.isEmpty());
        if (container == null) {
            return null;
        }
        try {
            // The name is taken first, so that all changes from before a rename are read before it is noticed.
            Namespace current = new Namespace(container.database().name(), container.name());
            collection = StoredCollection.of(current, container);
            for (int index = 0; index < shards.size(); index++) {
                fill(container.changes(), index, meter);
            }
            return current;
        } catch (CoreException failure) {
            if (account.findContainer(containerId) != null) {
                throw failure;
            }
            return null;
        }
    }

    private void fill(ChangeFeed changes, int index, Meter meter) {
        Shard shard = shards.get(index);
        if (shard.unsent.isEmpty() && changes.now(index) > shard.position) {
            FeedPage page = changes.history(FeedScope.ofShard(index), shard.position, PAGE_SIZE, meter);
            shard.unsent.addAll(page.changes());
            shard.caughtUp = page.caughtUp() || page.changes().isEmpty();
            shard.position = page.changes().isEmpty() ? page.position() : shard.position;
        }
    }

    /** Reads all that is left of a container that is about to be dropped, as far as memory allows. */
    void rescue(Container container, long nowTicks) {
        endTicks = nowTicks;
        try {
            collection = StoredCollection.of(new Namespace(container.database().name(), container.name()), container);
            lostChanges = !readToEnd(container.changes());
        } catch (CoreException failure) {
            lostChanges = true;
        }
    }

    private boolean readToEnd(ChangeFeed changes) {
        long bytes = 0;
        for (int index = 0; index < shards.size(); index++) {
            Shard shard = shards.get(index);
            long position = shard.unsent.isEmpty()
                    ? shard.position
                    : shard.unsent.getLast().sequence();
            long end = changes.now(index);
            while (position < end) {
                if (bytes > MAX_RESCUED_BYTES) {
                    return false;
                }
                Heap.requireRoomToKeep();
                FeedPage page = changes.history(FeedScope.ofShard(index), position, PAGE_SIZE, Meter.exempt());
                shard.unsent.addAll(page.changes());
                bytes += page.changes().stream().mapToLong(Feed::sizeOf).sum();
                position = page.position();
            }
        }
        return true;
    }

    private static long sizeOf(Change change) {
        return CHANGE_OVERHEAD_BYTES
                + Stream.of(change.before(), change.after())
                        .filter(Objects::nonNull)
                        .mapToLong(Item::sizeInBytes)
                        .sum();
    }

    /** Whether {@link #rescue} had to leave some changes behind. */
    boolean hasLostChanges() {
        return lostChanges;
    }

    /** When the container was dropped or renamed, as nearly as is known here. */
    long endTicks() {
        return endTicks;
    }

    void noteEnd(boolean ended, long nowTicks) {
        endTicks = ended ? Math.min(endTicks, nowTicks) : NO_END;
    }

    /** Whether a change from before the time is still to be sent. */
    boolean hasChangeBefore(long ticks) {
        return shards.stream().map(Shard::peek).anyMatch(head -> head != null && head.ticks() < ticks);
    }

    boolean isDrained() {
        return shards.stream().allMatch(shard -> shard.unsent.isEmpty());
    }

    Stream<CompletableFuture<Boolean>> whenMore(Account account) {
        Container container = account.findContainer(containerId);
        return container == null
                ? Stream.of(completedFuture(true))
                : IntStream.range(0, shards.size())
                        .mapToObj(index -> container.changes().whenPast(index, shards.get(index).position));
    }
}

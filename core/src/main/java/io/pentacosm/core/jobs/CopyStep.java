package io.pentacosm.core.jobs;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.feed.FeedPage;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.plan.ContainerReader;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.write.ContainerWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One batch of a copy: the source's recent changes, then the next of its items and of its hidden items.
 *
 * <p>A copied item keeps its number. So each change is applied by making the target's item of that number what the
 * source's is now, which can be done twice and in any order.
 */
final class CopyStep {
    private static final Selection HIDDEN = Selection.all().ofHiddenItems();
    private static final int CHANGES_PER_LOOK = 256;

    private final ItemReader source;
    private final Layout sourceLayout;
    private final ChangeFeed feed;
    private final ContainerWriter target;
    private final CopyState state;

    /** Whether an item was taken out of another's way, and waits for its own change to bring it back. */
    private boolean displaced;

    CopyStep(Engine engine, CopyState state, ChangeFeed feed, ContainerWriter target) {
        sourceLayout = engine.layout(state.sourceId());
        source = new ContainerReader(ReadContext.plain(engine, sourceLayout, engine.store(), Meter.exempt()));
        this.state = state;
        this.feed = feed;
        this.target = target;
    }

    CopyState advance(int size) {
        List<Long> positions = new ArrayList<>();
        boolean caughtUp = true;
        for (int shard = 0; shard < state.feed().size(); shard++) {
            FeedPage page = feed.history(FeedScope.ofShard(shard), state.feed().get(shard), size, Meter.exempt());
            page.changes().stream()
                    .map(change -> change.item().number())
                    .distinct()
                    .forEach(number -> follow(number, source.getByNumber(number)));
            positions.add(page.position());
            caughtUp &= page.caughtUp();
        }
        byte[] scanned = scan(source, Selection.all(), state.scanned(), size, item -> follow(item.number(), item));
        byte[] pruned = keepsPartitions() ? prune(size) : null;
        byte[] hidden =
                keepsPartitions() ? scan(source, HIDDEN, state.scannedHidden(), size, this::followHidden) : null;
        boolean done = state.scanned() == null && hidden == null && pruned == null && caughtUp && !displaced;
        return new CopyState(state.sourceId(), scanned, hidden, pruned, positions, done, null);
    }

    private static byte @Nullable [] scan(
            ItemReader items, Selection selection, byte @Nullable [] position, int size, Consumer<Item> visit) {
        if (position == null) {
            return null;
        }
        ItemCursor cursor = items.select(selection.orderedBy(Order.KEY).after(position));
        for (int i = 0; i < size; i++) {
            Item item = cursor.next();
            if (item == null) {
                return null;
            }
            visit.accept(item);
        }
        return cursor.position();
    }

    /** Removes the hidden items that an earlier run brought and that the source no longer has. */
    private byte @Nullable [] prune(int size) {
        List<ItemKey> gone = new ArrayList<>();
        byte[] position = scan(target, HIDDEN, state.pruned(), size, item -> {
            if (ContainerWriter.isUntouchedCopy(item) && source.get(item.key()) == null) {
                gone.add(item.key());
            }
        });
        gone.forEach(target::deleteIfPresent);
        return position;
    }

    /** Hidden items belong to their partitions, and mean nothing under another key. */
    private boolean keepsPartitions() {
        return target.layout().keys().equals(sourceLayout.keys());
    }

    /** One that has been written in the target since stays as it is. */
    private void followHidden(Item item) {
        Item copied = target.get(item.key());
        if (copied == null || copied.modifiedTicks() < item.modifiedTicks()) {
            target.copy(item.key(), item);
        }
    }

    private void follow(long number, @Nullable Item item) {
        Item copied = target.getByNumber(number);
        ItemKey key = item == null ? null : targetKey(item);
        if (copied != null && !copied.key().equals(key)) {
            target.deleteIfPresent(copied.key());
        }
        if (item != null && key != null && (copied == null || copied.modifiedTicks() != item.modifiedTicks())) {
            makeRoom(key, number);
            copyPastStaleItems(key, item);
        }
    }

    /** An item of the target may hold a unique value that it has given up in the source. */
    private void copyPastStaleItems(ItemKey key, Item item) {
        while (true) {
            try {
                target.copy(key, item);
                return;
            } catch (CoreException refused) {
                Item holder = refused.kind() == CoreException.Kind.UNIQUE_VIOLATION
                        ? target.getByNumber(
                                refused.details().getInt64("holder").getValue())
                        : null;
                if (holder == null || !isStale(holder)) {
                    throw refused;
                }
                displace(holder);
            }
        }
    }

    /** Whether a change to it is yet to be followed. One that the source lacks may also be the target's own. */
    private boolean isStale(Item copied) {
        Item original = source.getByNumber(copied.number());
        return original != null
                ? original.modifiedTicks() > copied.modifiedTicks()
                : IntStream.range(0, state.feed().size()).anyMatch(shard -> hasChangeAhead(shard, copied.number()));
    }

    private boolean hasChangeAhead(int shard, long number) {
        for (long position = state.feed().get(shard); ; ) {
            FeedPage page = feed.history(FeedScope.ofShard(shard), position, CHANGES_PER_LOOK, Meter.exempt());
            if (page.changes().stream().anyMatch(change -> change.item().number() == number)) {
                return true;
            }
            if (page.caughtUp()) {
                return false;
            }
            position = page.position();
        }
    }

    private void displace(Item holder) {
        target.deleteIfPresent(holder.key());
        displaced = true;
    }

    /** Another item may hold the key only because its own change has not been followed yet. */
    private void makeRoom(ItemKey key, long number) {
        Item holder = target.get(key);
        if (holder == null || holder.number() == number) {
            return;
        }
        Item original = source.getByNumber(holder.number());
        if (original != null && targetKey(original).equals(key)) {
            Addresses addresses = target.layout().addresses();
            throw CoreException.invalid(
                    "Two items have the id '%s' and the new partition key '%s'. Change one, and run the copy again."
                            .formatted(addresses.idText(key.id()), addresses.partitionText(key.partition())));
        }
        displace(holder);
    }

    private ItemKey targetKey(Item item) {
        Key id = target.layout().keys().idFields().isEmpty()
                ? Key.of(sourceLayout.addresses().idValue(item.key().id()))
                : null;
        return target.layout().addresses().keyOf(id, item.body());
    }
}

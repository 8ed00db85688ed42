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
import org.jspecify.annotations.Nullable;

/**
 * One batch of a copy: the source's recent changes, then the next of its items and of its hidden items.
 *
 * <p>A copied item keeps its number. So each change is applied by making the target's item of that number what the
 * source's is now, which can be done twice and in any order.
 */
final class CopyStep {
    private final ItemReader source;
    private final Layout sourceLayout;
    private final ChangeFeed feed;
    private final ContainerWriter target;

    CopyStep(Engine engine, int sourceId, ChangeFeed feed, ContainerWriter target) {
        sourceLayout = engine.layout(sourceId);
        source = new ContainerReader(ReadContext.plain(engine, sourceLayout, engine.store(), Meter.exempt()));
        this.feed = feed;
        this.target = target;
    }

    CopyState advance(CopyState state, int size) {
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
        byte[] scanned = scan(Selection.all(), state.scanned(), size, item -> follow(item.number(), item));
        byte[] hidden = keepsPartitions()
                ? scan(Selection.all().ofHiddenItems(), state.scannedHidden(), size, this::followHidden)
                : null;
        boolean done = state.scanned() == null && hidden == null && caughtUp;
        return new CopyState(state.sourceId(), scanned, hidden, positions, done, null);
    }

    private byte @Nullable [] scan(Selection selection, byte @Nullable [] position, int size, Consumer<Item> follow) {
        if (position == null) {
            return null;
        }
        ItemCursor cursor = source.select(selection.orderedBy(Order.KEY).after(position));
        for (int i = 0; i < size; i++) {
            Item item = cursor.next();
            if (item == null) {
                return null;
            }
            follow.accept(item);
        }
        return cursor.position();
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
            target.copy(key, item);
        }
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
        target.deleteIfPresent(key);
    }

    private ItemKey targetKey(Item item) {
        Key id = target.layout().keys().idFields().isEmpty()
                ? Key.of(sourceLayout.addresses().idValue(item.key().id()))
                : null;
        return target.layout().addresses().keyOf(id, item.body());
    }
}

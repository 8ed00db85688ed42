package io.pentacosm.core.write;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.LogEntry;
import io.pentacosm.core.feed.Operation;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Envelope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.item.Written;
import io.pentacosm.core.layout.Buckets;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.FieldIndex;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.KeyCodec;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.plan.ContainerReader;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.throughput.Charges;
import io.pentacosm.core.value.BsonCursor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.jspecify.annotations.Nullable;

/** Writes one container inside one unit of work. */
public final class ContainerWriter extends ContainerReader implements ItemWriter {
    private static final int MAX_FIELD_NAME_BYTES = 255;

    private final ReadContext context;
    private final Engine engine;
    private final Layout layout;
    private final WriteBuffer buffer;
    private final ChangeSet changes;
    private final Map<String, FieldKind> newFields = new LinkedHashMap<>();
    private byte[] origin = LogEntry.NO_ORIGIN;

    /** The last that this took for a new item. Nothing is stored under it yet. */
    private long drawnNumber = -1;

    /** An item's place, and what is there: its bytes, the item they hold, and that item unless it has expired. */
    private record Slot(
            KeyCodec.Location location,
            byte @Nullable [] envelope,
            @Nullable Item stored,
            @Nullable Item live) {}

    ContainerWriter(ReadContext context, WriteBuffer buffer, ChangeSet changes) {
        super(context);
        this.context = context;
        this.buffer = buffer;
        this.changes = changes;
        engine = context.engine();
        layout = context.layout();
    }

    @Override
    public Written edit(ItemKey givenKey, Function<@Nullable Item, @Nullable Draft> edit) {
        ItemKey key = layout.addresses().conform(givenKey);
        Slot slot = read(layout.codec().locate(key));
        Item before = slot.live;
        Draft draft;
        try {
            draft = edit.apply(before);
        } catch (CoreException refused) {
            charge(slot, Charges.read(0));
            throw refused;
        }
        if (draft == null && before == null) {
            charge(slot, key.hidden() ? 0 : Charges.read(0));
            return new Written(null, null);
        }
        Item after = draft == null ? null : build(slot, before == null ? key : before.key(), draft);
        store(slot, after, draft != null && draft.patch());
        return new Written(before, after);
    }

    @Override
    public void signAs(byte[] newOrigin) {
        origin = newOrigin;
    }

    @Override
    public boolean hasCreated(ItemKey key, byte[] creator) {
        KeyCodec.Location location = layout.codec().locate(layout.addresses().conform(key));
        if (read(layout.codec().locate(noteOf(location, creator))).stored != null) {
            return true;
        }
        Item stored = read(location).stored;
        return stored != null && Arrays.equals(stored.creator(), creator);
    }

    @Override
    public void logEachWrite() {
        changes.logEachWrite();
    }

    @Override
    public long bufferedBytes() {
        return buffer.sizeInBytes();
    }

    void yieldTo(WriteClaims claims) {
        buffer.yieldTo(claims);
    }

    /** Deletes the item at this storage key if it has expired, or else rewrites it if some of its fields have. */
    public void sweep(long shard, byte[] storageKey) {
        Slot slot = read(shard, storageKey);
        if (slot == null) {
            return;
        }
        Item live = slot.live;
        if (live == null) {
            store(slot, null, false);
        } else if (!live.stamps()
                .keySet()
                .equals(requireNonNull(slot.stored).stamps().keySet())) {
            Draft rest = Draft.of(live.body())
                    .stamped(live.stamps(), live.expiresMillis())
                    .unvalidated();
            // A hidden item's time tells a copy which of two was written last, and this is no write.
            Item swept = live.key().hidden()
                    ? ItemBuilder.build(layout, live.key(), live, rest, live.number(), live.modifiedTicks())
                    : build(slot, live.key(), rest);
            store(slot, swept, true);
        }
    }

    /** Adds the item at this storage key to an index that is being built, unless a write has done so. */
    public void backfill(Index index, long shard, byte[] storageKey) {
        Slot slot = read(shard, storageKey);
        if (slot != null && slot.live == null) {
            store(slot, null, false);
        } else if (slot != null) {
            IndexUpdate update = new IndexUpdate(layout, buffer, slot.location, engine.nowMillis(), false);
            if (!update.isIndexed(index, requireNonNull(slot.stored))) {
                update.replace(index, null, slot.stored);
                update.apply();
            }
        }
    }

    /** Stores another container's item under a key of this one, with its number, modified time and expiry. */
    public void copy(ItemKey key, Item source) {
        Slot slot = read(layout.codec().locate(key));
        Draft draft = Draft.of(source.body())
                .stamped(source.stamps(), source.expiresMillis())
                .withIdAt(source.idPosition())
                .unvalidated();
        Draft signed = key.hidden() ? draft.createdBy(signatureOfCopy(source)) : draft;
        Item before = key.hidden() ? null : slot.live;
        store(slot, ItemBuilder.build(layout, key, before, signed, source.number(), source.modifiedTicks()), false);
    }

    /** Whether {@link #copy} stored this hidden item, and nothing has written it since. */
    public static boolean isUntouchedCopy(Item hidden) {
        return Arrays.equals(hidden.creator(), signatureOfCopy(hidden));
    }

    private static byte[] signatureOfCopy(Item hidden) {
        return Longs.toByteArray(hidden.modifiedTicks());
    }

    public Layout layout() {
        return layout;
    }

    /** The top-level fields that this transaction is the first to write. */
    Map<String, FieldKind> newFields() {
        return newFields;
    }

    private Slot read(KeyCodec.Location location) {
        byte[] envelope = buffer.getGuarded(shardOf(location), location.key());
        Item stored = envelope == null ? null : Envelope.decode(envelope);
        return new Slot(location, envelope, stored, stored == null ? null : layout.live(stored, engine.nowMillis()));
    }

    private @Nullable Slot read(long shard, byte[] storageKey) {
        byte[] envelope = buffer.getGuarded(shard, storageKey);
        return envelope == null
                ? null
                : read(layout.codec().locate(Envelope.decode(envelope).key()));
    }

    private Item build(Slot slot, ItemKey key, Draft draft) {
        long number = slot.live == null ? drawNumber() : slot.live.number();
        return ItemBuilder.build(
                layout,
                key,
                slot.live,
                draft,
                number,
                engine.ticksAfter(
                        Math.max(slot.stored == null ? 0 : slot.stored.modifiedTicks(), layout.retiredUntilTicks())));
    }

    private long drawNumber() {
        drawnNumber = engine.numbers().next(buffer.mayBlock());
        return drawnNumber;
    }

    private void store(Slot slot, @Nullable Item after, boolean patch) {
        Item either = after != null ? after : requireNonNull(slot.stored);
        boolean numberIsNew = after != null && after.number() == drawnNumber;
        IndexUpdate update = new IndexUpdate(layout, buffer, slot.location, engine.nowMillis(), numberIsNew);
        for (Index index : layout.indexes()) {
            update.replace(index, slot.stored, after);
            if (index instanceof FieldIndex fields
                    && index.definition().uniqueness() == IndexDefinition.Uniqueness.NEW_TERMS) {
                update.refuseNewDuplicates(fields, slot.live, after);
            }
        }
        byte[] envelope = after == null ? null : Envelope.encode(after);
        buffer.requireRoomFor(update.cost() + WriteBuffer.cost(slot.location.key(), envelope));
        charge(
                slot,
                either.key().hidden()
                        ? 0
                        : Charges.write(
                                either.sizeInBytes(), slot.live != null && after != null, update.chargedEntries()));

        long shard = shardOf(slot.location);
        update.apply();
        if (envelope == null || either.key().hidden()) {
            buffer.put(shard, slot.location.key(), envelope);
        } else {
            buffer.putDeferred(shard, slot.location.key(), envelope);
        }
        if (!either.key().hidden()) {
            Operation removal = slot.stored == null
                    ? null
                    : slot.live == null ? Operation.EXPIRE : after == null ? Operation.DELETE : null;
            changes.record(shard, slot.location, slot.envelope, envelope, removal, patch, origin);
            renumber(shard, slot, after);
            count(shard, slot, after);
            noteFields(after);
            if (removal != null) {
                rememberCreator(slot.location, requireNonNull(slot.stored));
            }
        }
    }

    /** Leaves a note of an item that goes while the request that made it could still be retried. */
    private void rememberCreator(KeyCodec.Location location, Item removed) {
        long untilMillis = removed.modifiedTicks() / Item.TICKS_PER_MILLI + RETRY_MILLIS;
        if (removed.creator().length > 0 && untilMillis > engine.nowMillis()) {
            upsert(
                    noteOf(location, removed.creator()),
                    Draft.of(new BsonDocument()).stamped(Map.of(), untilMillis));
        }
    }

    /** In the item's own bucket, so that both are in one shard. */
    private static ItemKey noteOf(KeyCodec.Location location, byte[] creator) {
        return ItemKey.note(Key.of(new BsonInt32(location.bucket()), new BsonBinary(creator)));
    }

    private void renumber(long shard, Slot slot, @Nullable Item after) {
        if (slot.stored != null && (after == null || slot.live == null)) {
            buffer.put(shard, Space.numberKey(slot.stored.number()), null);
        }
        if (after != null && slot.live == null) {
            buffer.put(
                    shard,
                    new ShardWrite.Put(
                            Space.numberKey(after.number()), slot.location.key(), after.number() == drawnNumber));
        }
    }

    private void count(long shard, Slot slot, @Nullable Item after) {
        Counter delta = new Counter(
                (after == null ? 0 : 1) - (slot.stored == null ? 0 : 1), sizeOf(after) - sizeOf(slot.stored));
        buffer.add(shard, Space.TOTAL.key(), delta, Long.MAX_VALUE);
        buffer.add(shard, Buckets.key(slot.location.bucket()), delta, Long.MAX_VALUE);
        if (!layout.keys().idIsPartition()) {
            buffer.add(
                    shard,
                    slot.location.partitionCounter(),
                    delta,
                    engine.settings().sizes().logicalPartitionBytes());
        }
    }

    private static long sizeOf(@Nullable Item item) {
        return item == null ? 0 : item.sizeInBytes();
    }

    private void noteFields(@Nullable Item item) {
        Map<String, FieldKind> known = layout.definition().fields();
        if (item == null || layout.schema() != null) {
            return;
        }
        BsonCursor field = new BsonCursor(item.body());
        while (known.size() + newFields.size() < ContainerDefinition.MAX_FIELDS && field.next()) {
            boolean isNew = field.valueStart() - field.fieldStart() - 2 <= MAX_FIELD_NAME_BYTES
                    && !known.containsKey(field.name());
            FieldKind kind = isNew ? FieldKind.of(field.value()) : null;
            if (kind != null) {
                newFields.putIfAbsent(field.name(), kind);
            }
        }
    }

    private void charge(Slot slot, double units) {
        engine.limiter().charge(context.meter(), layout.definition(), slot.location.bucket(), units);
    }

    private long shardOf(KeyCodec.Location location) {
        return layout.definition().shardOf(location.bucket());
    }
}

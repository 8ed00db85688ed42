package io.pentacosm.cassandra.mapping;

import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Stamp;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the times of cells in core's stamps.
 *
 * <p>The row's marker has a stamp of its own, with the time of the row's deletion as its detail. A field without a
 * stamp was written with the marker, which spares most rows all other stamps. A stamp without detail was made by
 * another API. A collection whose elements differ in their times lists them in the detail: the time of its deletion,
 * the earliest expiry, a write time and an expiry for each element in order, and then the tombstones.
 */
final class Stamps {
    /** No field can have this name. */
    static final String MARKER = "\0";

    private static final byte[] UNIFORM = {0};
    /** A set that is used as a queue would otherwise grow until the row is too large. */
    private static final int MAX_TOMBSTONES = 256;

    private Stamps() {}

    static Stamp of(Item item, String field) {
        Stamp own = item.stamps().get(field);
        if (own != null) {
            return own;
        }
        Stamp marker = item.stamps().get(MARKER);
        return marker != null && marker.writeMicros() != Cell.NO_TIME
                ? new Stamp(marker.writeMicros(), Item.NEVER, UNIFORM)
                : new Stamp(item.modifiedTicks() / Item.TICKS_PER_MICRO, Item.NEVER);
    }

    static boolean isForeign(Stamp stamp) {
        return stamp.detail().length == 0;
    }

    /** Whether a live field with this stamp can do without it. */
    static boolean isImplied(Stamp stamp, Cell marker) {
        return marker.isLive()
                && !marker.expires()
                && stamp.writeMicros() == marker.writeMicros()
                && stamp.expiresMillis() == Item.NEVER
                && !listsElements(stamp);
    }

    private static boolean listsElements(Stamp stamp) {
        return stamp.detail().length > Long.BYTES;
    }

    static boolean hasExpiredElement(Item item, long nowMillis) {
        for (Stamp stamp : item.stamps().values()) {
            if (hasExpiredElement(stamp, nowMillis)) {
                return true;
            }
        }
        return false;
    }

    static boolean hasExpiredElement(Stamp stamp, long nowMillis) {
        return listsElements(stamp) && ByteBuffer.wrap(stamp.detail()).getLong(Long.BYTES) <= nowMillis;
    }

    static Stamp encode(CqlType type, ColumnCells cells) {
        if (!type.isMultiCell()) {
            Cell cell = cells.at(Value.EMPTY);
            return new Stamp(cell.writeMicros(), cell.expiresMillis(), UNIFORM);
        }
        List<Cell> live = Lists.transform(cells.live(), ColumnCells.Entry::cell);
        long expiry = live.isEmpty() ? Item.NEVER : cells.lastExpiryMillis();
        long newest = cells.newestMicros();
        boolean uniform = !live.isEmpty()
                && live.size() == cells.entries().size()
                && cells.deletedMicros() == newest - 1
                && live.stream().allMatch(cell -> cell.writeMicros() == newest && cell.expiresMillis() == expiry);
        return new Stamp(newest, expiry, uniform ? UNIFORM : detail(type, cells, live));
    }

    private static byte[] detail(CqlType type, ColumnCells cells, List<Cell> live) {
        ByteArrayDataOutput detail = ByteStreams.newDataOutput();
        detail.writeLong(cells.deletedMicros());
        detail.writeLong(live.stream().mapToLong(Cell::expiresMillis).min().orElse(Item.NEVER));
        detail.writeInt(live.size());
        for (Cell cell : live) {
            detail.writeLong(cell.writeMicros());
            detail.writeLong(cell.expiresMillis());
        }
        // No later write can name a list's removed element, so its tombstone would hide nothing.
        boolean list = type instanceof CollectionType collection && collection.kind() == CollectionType.Kind.LIST;
        List<Value> tombstones = cells.entries().stream()
                .filter(entry -> !list && !entry.cell().isLive())
                .sorted(Comparator.<ColumnCells.Entry>comparingLong(
                                entry -> entry.cell().writeMicros())
                        .reversed())
                .limit(MAX_TOMBSTONES)
                .flatMap(entry ->
                        Stream.of(entry.path(), Value.ofLong(entry.cell().writeMicros())))
                .toList();
        detail.write(Parts.write(tombstones).bytes());
        return detail.toByteArray();
    }

    /** Cells that have expired become tombstones. */
    static ColumnCells decode(CqlType type, Value value, Stamp stamp, long nowMillis) {
        ColumnCells uniform = new ColumnCells(type);
        if (type.isMultiCell()) {
            uniform.delete(stamp.writeMicros() - 1);
        }
        if (!listsElements(stamp)) {
            uniform.add(
                    stamp.expiresMillis() <= nowMillis ? Value.NULL : value,
                    stamp.writeMicros(),
                    stamp.expiresMillis());
            return uniform;
        }
        uniform.add(value, stamp.writeMicros(), stamp.expiresMillis());
        ByteBuffer detail = ByteBuffer.wrap(stamp.detail());
        ColumnCells cells = new ColumnCells(type);
        cells.delete(detail.getLong());
        int tombstonesAt = 2 * Long.BYTES
                + Integer.BYTES
                + 2 * Long.BYTES * detail.position(2 * Long.BYTES).getInt();
        for (ColumnCells.Entry entry : uniform.live()) {
            Cell cell = new Cell(entry.cell().value(), detail.getLong(), detail.getLong());
            cells.write(entry.path(), cell.expiresMillis() <= nowMillis ? Cell.tombstone(cell.writeMicros()) : cell);
        }
        for (List<Value> tombstone : Lists.partition(Parts.read(detail.position(tombstonesAt)), 2)) {
            cells.write(tombstone.get(0), Cell.tombstone(tombstone.get(1).asLong()));
        }
        return cells;
    }
}

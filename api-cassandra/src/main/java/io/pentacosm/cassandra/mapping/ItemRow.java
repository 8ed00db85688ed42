package io.pentacosm.cassandra.mapping;

import com.google.common.primitives.Longs;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.RowState;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.value.Documents;
import org.bson.BsonDocument;

/** An item as a row. Columns are converted as they are asked for. */
public final class ItemRow implements Row {
    private final Mapping mapping;
    private final Item item;
    private final Row statics;
    private final long nowMillis;
    private final BsonDocument fields;

    /** A hidden item is a partition's static columns, or the tombstones of a row that is gone. */
    public ItemRow(Mapping mapping, Item item, Row statics, long nowMillis) {
        this.mapping = mapping;
        this.item = item.key().hidden() ? TableSchema.visible(mapping.columns(), item, nowMillis) : item;
        this.statics = statics;
        this.nowMillis = nowMillis;
        this.fields = Documents.fields(this.item.body());
        if (item.key().hidden()) {
            fields.keySet().removeIf(field -> Stamps.of(item, field).expiresMillis() <= nowMillis);
        }
    }

    public Item item() {
        return item;
    }

    BsonDocument fields() {
        return fields;
    }

    @Override
    public Value value(Column column) {
        return switch (column.kind()) {
            case PARTITION_KEY -> mapping.keyValue(column, item.key());
            case CLUSTERING -> item.key().hidden() ? Value.NULL : mapping.keyValue(column, item.key());
            case STATIC -> item.key().hidden() ? mapping.read(column, fields) : statics.value(column);
            case REGULAR -> mapping.read(column, fields);
        };
    }

    public boolean hasLiveStatics() {
        return mapping.columns().all().stream()
                .anyMatch(column -> column.isStatic() && value(column).isPresent());
    }

    @Override
    public ColumnCells cells(Column column) {
        return column.isStatic() && !item.key().hidden() ? statics.cells(column) : cells(column, Long.MAX_VALUE);
    }

    private ColumnCells cells(Column column, long foreignCeilingMicros) {
        Value value = value(column);
        Stamp newest = null;
        for (String field : mapping.stampedFields(column, fields)) {
            Stamp stamp = value.isNull() ? item.stamps().get(field) : Stamps.of(item, field);
            newest = newest == null || (stamp != null && stamp.writeMicros() > newest.writeMicros()) ? stamp : newest;
        }
        return newest == null
                ? new ColumnCells(column.type())
                : Stamps.decode(column.type(), value, capped(newest, foreignCeilingMicros), nowMillis);
    }

    private static Stamp capped(Stamp stamp, long ceilingMicros) {
        return Stamps.isForeign(stamp) && stamp.writeMicros() > ceilingMicros
                ? new Stamp(ceilingMicros, stamp.expiresMillis())
                : stamp;
    }

    /**
     * Every cell, for a write to work on.
     *
     * @param foreignCeilingMicros the latest time to credit to another API's write. The server's clock timed it, so a
     *     CQL client whose own clock is behind would otherwise see its later write ignored.
     */
    public RowState state(long foreignCeilingMicros) {
        RowState state = new RowState();
        for (Column column : mapping.columns().all()) {
            if (!column.isKey() && (!column.isStatic() || item.key().hidden())) {
                state.put(column, cells(column, foreignCeilingMicros));
            }
        }
        Stamp marker = item.stamps().get(Stamps.MARKER);
        boolean own = marker != null && !Stamps.isForeign(marker);
        if (marker != null && own) {
            state.delete(Longs.fromByteArray(marker.detail()));
            if (marker.writeMicros() != Cell.NO_TIME && marker.expiresMillis() > nowMillis) {
                state.mark(marker.writeMicros(), marker.expiresMillis());
            }
        }
        // An item that another API wrote is a row even if no column has a value.
        if (!item.key().hidden() && (item.stamps().isEmpty() || !state.isLive())) {
            state.mark(
                    Math.min(item.modifiedTicks() / Item.TICKS_PER_MICRO, foreignCeilingMicros), item.expiresMillis());
        }
        return state;
    }
}

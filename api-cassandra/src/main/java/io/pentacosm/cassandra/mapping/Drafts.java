package io.pentacosm.cassandra.mapping;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.row.RowState;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.value.Documents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Applies the new state of a row to its item. A field whose column did not change keeps its stored value and place. */
public final class Drafts {
    private Drafts() {}

    /**
     * The item for the state.
     *
     * @param old the item that is replaced
     * @param keptMillis until when to keep it at least, for the sake of its tombstones
     */
    public static Draft of(Mapping mapping, ItemKey key, @Nullable ItemRow old, RowState state, long keptMillis) {
        BsonDocument fields =
                old != null ? Documents.fields(old.fields()) : key.hidden() ? new BsonDocument() : mapping.newBody(key);
        // The catch-all column goes first, so that a value written to a field's own column wins.
        List<Column> written = new ArrayList<>(state.columns().keySet());
        written.sort(Comparator.comparing(column -> !column.field().startsWith(Stamps.MARKER)));
        for (Column column : written) {
            Value value = state.cells(column).value();
            if (!value.equals(old == null ? Value.NULL : old.value(column))) {
                mapping.write(column, value, fields);
            }
        }
        Cell marker = state.marker();
        Map<String, Stamp> stamps = new LinkedHashMap<>();
        for (Column column : Lists.reverse(written)) {
            ColumnCells cells = state.cells(column);
            if (cells.newestMicros() != Cell.NO_TIME) {
                Stamp stamp = Stamps.encode(column.type(), cells);
                boolean implied = cells.lastExpiryMillis() != Cell.NO_TIME && Stamps.isImplied(stamp, marker);
                mapping.stampedFields(column, fields)
                        .forEach(field -> stamps.compute(field, (name, earlier) -> implied ? null : stamp));
            }
        }
        stamps.put(
                Stamps.MARKER,
                new Stamp(marker.writeMicros(), marker.expiresMillis(), Longs.toByteArray(state.deletedMicros())));
        return Draft.of(fields).stamped(stamps, Math.max(keptMillis, state.lastExpiryMillis()));
    }
}

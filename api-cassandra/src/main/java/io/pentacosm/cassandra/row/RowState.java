package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** All that is known of one row, or of a partition's static columns. Writes may reach it in any order. */
public final class RowState {
    private final Map<Column, ColumnCells> columns = new LinkedHashMap<>();
    private Cell marker = Cell.ABSENT;
    private long deletedMicros = Cell.NO_TIME;

    public RowState copy() {
        RowState copy = new RowState();
        columns.forEach((column, cells) -> copy.columns.put(column, cells.copy()));
        copy.marker = marker;
        copy.deletedMicros = deletedMicros;
        return copy;
    }

    public Map<Column, ColumnCells> columns() {
        return Collections.unmodifiableMap(columns);
    }

    public ColumnCells cells(Column column) {
        return columns.computeIfAbsent(column, absent -> new ColumnCells(column.type()));
    }

    public void put(Column column, ColumnCells cells) {
        columns.put(column, cells);
    }

    /** What INSERT writes besides the columns. While it is live, the row exists even if they are all null. */
    public Cell marker() {
        return marker;
    }

    public void mark(long writeMicros, long expiresMillis) {
        marker = marker.reconcile(new Cell(Value.EMPTY, writeMicros, expiresMillis));
    }

    public long deletedMicros() {
        return deletedMicros;
    }

    public void delete(long micros) {
        deletedMicros = Math.max(deletedMicros, micros);
    }

    /** Drops what the row's own deletion hides, or that of a range or partition around it at the given time. */
    public void settle(long coveredMicros) {
        long through = Math.max(deletedMicros, coveredMicros);
        if (through == Cell.NO_TIME) {
            return;
        }
        marker = marker.writeMicros() <= through ? Cell.ABSENT : marker;
        columns.values().forEach(cells -> cells.dropThrough(through));
        deletedMicros = deletedMicros <= coveredMicros ? Cell.NO_TIME : deletedMicros;
    }

    public boolean isLive() {
        return lastExpiryMillis() != Cell.NO_TIME;
    }

    /** When the row ends unless it is written again; {@link Cell#NO_TIME} if it is not live. */
    public long lastExpiryMillis() {
        long last = marker.isLive() ? marker.expiresMillis() : Cell.NO_TIME;
        for (ColumnCells cells : columns.values()) {
            last = Math.max(last, cells.lastExpiryMillis());
        }
        return last;
    }

    /** The time of the latest write or deletion; {@link Cell#NO_TIME} if there is nothing to remember. */
    public long newestMicros() {
        long newest = Math.max(deletedMicros, marker.writeMicros());
        for (ColumnCells cells : columns.values()) {
            newest = Math.max(newest, cells.newestMicros());
        }
        return newest;
    }
}

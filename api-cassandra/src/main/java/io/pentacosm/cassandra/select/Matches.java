package io.pentacosm.cassandra.select;

import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Extent;
import org.jspecify.annotations.Nullable;

/** Walks the rows of a cursor, applying the filters and PER PARTITION LIMIT, and knows where the next page starts. */
final class Matches {
    /** With DISTINCT, a partition gives one row even to a group. */
    record Mode(int perPartition, boolean grouped, boolean distinct, boolean endless) {
        boolean tracksPartitions() {
            return grouped || perPartition < Integer.MAX_VALUE;
        }
    }

    private final RowCursor cursor;
    private final Extent extent;
    private final Columns columns;
    private final Mode mode;
    private Value partition;
    private int usedInPartition;
    private boolean startsPartition;

    Matches(RowCursor cursor, Extent extent, Columns columns, PagingState state, Mode mode) {
        this.cursor = cursor;
        this.extent = extent;
        this.columns = columns;
        this.mode = mode;
        this.partition = state.partition();
        this.usedInPartition = state.usedInPartition();
    }

    /** The next row, whether or not it {@linkplain #passes passes}. */
    @Nullable
    Row next() {
        Row row = cursor.next();
        if (row != null && mode.tracksPartitions()) {
            Value key = Value.of(columns.routingKey(row.values(columns.partitionKey())));
            startsPartition = !key.equals(partition);
            usedInPartition = startsPartition ? 0 : usedInPartition;
            partition = key;
        }
        return row;
    }

    boolean startsPartition() {
        return startsPartition;
    }

    boolean passes(Row row) {
        if (mode.distinct() && usedInPartition > 0) {
            cursor.skipPartition();
            return false;
        }
        return extent.matches(row);
    }

    /** Counts one more row or group of the current partition, if its limit has room. */
    boolean admit() {
        if (usedInPartition >= mode.perPartition()) {
            cursor.skipPartition();
            return false;
        }
        usedInPartition += mode.tracksPartitions() ? 1 : 0;
        return true;
    }

    /** The paging state once the cursor has no more rows. */
    Value stateAtEnd(int remaining) {
        return mode.endless() ? stateAfter(remaining) : Value.NULL;
    }

    /** The paging state for what follows the last row; null if nothing does. */
    Value stateAfter(int remaining) {
        Value position = remaining == 0 ? Value.NULL : cursor.position();
        return position.isNull() ? position : new PagingState(position, remaining, partition, usedInPartition).encode();
    }
}

package io.pentacosm.cassandra.write;

import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.storage.PartitionEdit;
import io.pentacosm.cassandra.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row as it was before a write. Without a place, it is only the partition's key and static columns. */
record StateRow(
        PartitionEdit partition, List<Value> key, @Nullable Slice place) implements Row {
    @Override
    public Value value(Column column) {
        return switch (column.kind()) {
            case PARTITION_KEY -> key.get(column.position());
            case CLUSTERING ->
                place == null ? Value.NULL : place.start().prefix().get(column.position());
            case STATIC, REGULAR -> cells(column).value();
        };
    }

    @Override
    public ColumnCells cells(Column column) {
        if (column.isStatic()) {
            return partition.statics().before().cells(column);
        }
        return place == null
                ? new ColumnCells(column.type())
                : partition.row(place).before().cells(column);
    }
}

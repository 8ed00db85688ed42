package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.List;

/** A row to read, with its partition's key and static columns. */
public interface Row {
    /** What a statement without a row evaluates against. */
    Row NONE = column -> Value.NULL;

    Value value(Column column);

    /** The cells, for their write times and expiries. */
    default ColumnCells cells(Column column) {
        return new ColumnCells(column.type());
    }

    default List<Value> values(List<Column> columns) {
        List<Value> values = new ArrayList<>(columns.size());
        for (Column column : columns) {
            values.add(value(column));
        }
        return values;
    }
}

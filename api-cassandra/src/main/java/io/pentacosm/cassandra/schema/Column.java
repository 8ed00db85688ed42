package io.pentacosm.cassandra.schema;

import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.Names;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.Value;
import java.util.Comparator;

/**
 * A column.
 *
 * @param field the item's field that holds it. It keeps its name when a key column is renamed.
 * @param position its place in the partition key or among the clustering columns, else -1
 */
public record Column(String name, String field, CqlType type, Kind kind, int position, boolean descending) {
    /** In the order of {@code SELECT *}. */
    public enum Kind {
        PARTITION_KEY,
        CLUSTERING,
        STATIC,
        REGULAR
    }

    static final Comparator<Column> SELECT_ORDER = Comparator.comparing(Column::kind)
            .thenComparingInt(Column::position)
            .thenComparing(column -> Value.of(column.name));

    public static Column regular(String name, String field, CqlType type) {
        return new Column(name, field, type, Kind.REGULAR, -1, false);
    }

    public boolean isKey() {
        return kind == Kind.PARTITION_KEY || kind == Kind.CLUSTERING;
    }

    public boolean isStatic() {
        return kind == Kind.STATIC;
    }

    /** Whether all rows of a partition share its value. */
    public boolean isPartitionWide() {
        return kind == Kind.PARTITION_KEY || kind == Kind.STATIC;
    }

    /** Bytes that sort as the rows do. */
    public Value sortKey(Value value) {
        return SortKeys.of(type, value, descending);
    }

    public Column withName(String newName) {
        return new Column(newName, field, type, kind, position, descending);
    }

    @Override
    public String toString() {
        return Names.quote(name);
    }
}

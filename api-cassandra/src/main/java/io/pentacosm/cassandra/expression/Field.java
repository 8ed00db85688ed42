package io.pentacosm.cassandra.expression;

import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.type.CqlType;

/** A named, typed place: a column of a result, or a bind marker. */
public record Field(String keyspace, String table, String name, CqlType type) {
    public static Field of(Table table, String name, CqlType type) {
        return new Field(table.keyspace(), table.name(), name, type);
    }
}

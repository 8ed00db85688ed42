package io.pentacosm.cassandra.expression;

import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.type.CqlType;

/** A named, typed place: a column of a result, or a bind marker. */
public record Field(String keyspace, String table, String name, CqlType type) {
    /** The protocol's strings hold 65,535 bytes. */
    private static final int MAX_NAME_LENGTH = 16_000;

    public static Field of(Table table, String name, CqlType type) {
        return new Field(table.keyspace(), table.name(), CqlException.shorten(name, MAX_NAME_LENGTH), type);
    }
}

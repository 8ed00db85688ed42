package io.pentacosm.cassandra.syntax;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import org.jspecify.annotations.Nullable;

/** The name of a table, type or index, with its keyspace where one was written. */
public record QualifiedName(@Nullable String keyspace, String name) {
    /** The keyspace as written, or else the one that the connection uses. */
    public String keyspaceOr(@Nullable String current) {
        String chosen = keyspace != null ? keyspace : current;
        if (chosen == null) {
            throw invalid("No keyspace has been specified. USE a keyspace, or write keyspace." + name);
        }
        return chosen;
    }

    @Override
    public String toString() {
        return keyspace == null ? name : keyspace + "." + name;
    }
}

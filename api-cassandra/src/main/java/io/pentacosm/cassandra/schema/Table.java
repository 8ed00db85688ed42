package io.pentacosm.cassandra.schema;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import io.pentacosm.cassandra.type.Names;
import io.pentacosm.core.catalog.Throughput;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A container, or a system table, as CQL sees it. */
public record Table(
        String keyspace,
        String name,
        UUID id,
        Columns columns,
        List<Index> indexes,
        TableOptions options,
        @Nullable Throughput throughput) {
    public Column column(String columnName) {
        Column column = columns.named(columnName);
        if (column == null) {
            throw invalid("Undefined column name " + Names.quote(columnName) + " in table " + this);
        }
        return column;
    }

    @Override
    public String toString() {
        return Names.quote(keyspace) + "." + Names.quote(name);
    }
}

package io.pentacosm.table.wire;

import io.pentacosm.table.edm.EntityKey;

/** What a request's path names. */
public sealed interface Resource {
    /** Where tables live unless the endpoint names another database. */
    String DEFAULT_DATABASE = "TablesDB";

    String database();

    /** A resource that belongs to one table. */
    sealed interface InTable extends Resource {
        String table();
    }

    /** {@code /Tables} */
    record Tables(String database) implements Resource {}

    /** {@code /Tables('name')} */
    record Table(String database, String table) implements InTable {}

    /** {@code /name} or {@code /name()} */
    record Entities(String database, String table) implements InTable {}

    /** {@code /name(PartitionKey='p',RowKey='r')} */
    record OneEntity(String database, String table, EntityKey key) implements InTable {}

    /** {@code /$batch} */
    record Batch(String database) implements Resource {}
}

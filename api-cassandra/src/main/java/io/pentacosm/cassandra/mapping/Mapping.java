package io.pentacosm.cassandra.mapping;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Filter;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import org.bson.BsonDocument;

/** How one container's items are the rows of a table. */
public sealed interface Mapping permits TypedMapping, SchemalessMapping {
    Columns columns();

    Key partitionKey(List<Value> partition);

    /** The id of the row with these clustering values, or a prefix of ids. Without clustering columns, the partition key is the id. */
    Key id(Key partition, List<Value> clustering);

    Value keyValue(Column column, ItemKey key);

    /** Whether items lie in the order of their tokens and clustering values, so that a range of either can be read alone. */
    boolean isOrdered();

    /** The body of a new row, before its other columns. */
    BsonDocument newBody(ItemKey key);

    Value read(Column column, BsonDocument fields);

    void write(Column column, Value value, BsonDocument fields);

    /** The fields whose stamps are the column's. */
    default List<String> stampedFields(Column column, BsonDocument fields) {
        return List.of(column.field());
    }

    /** What to index for the column. */
    default FieldPath pathOf(Column column) {
        return FieldPath.of(column.field());
    }

    /** What every item that passes the filter satisfies, for core to choose an index by. */
    Condition narrow(Filter filter);
}

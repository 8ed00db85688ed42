package io.pentacosm.table.edm;

import io.pentacosm.core.value.Tagged;
import java.time.Instant;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A stored entity.
 *
 * @param properties all but the keys and the timestamp, each of some {@link EdmType}
 */
public record Entity(EntityKey key, Instant timestamp, BsonDocument properties) {
    public static final String PARTITION_KEY = "PartitionKey";
    public static final String ROW_KEY = "RowKey";
    public static final String TIMESTAMP = "Timestamp";

    /** Any property by name, the system's three included. */
    public @Nullable BsonValue get(String name) {
        return switch (name) {
            case PARTITION_KEY -> new BsonString(key.partitionKey());
            case ROW_KEY -> new BsonString(key.rowKey());
            case TIMESTAMP -> Tagged.time(timestamp);
            default -> properties.get(name);
        };
    }
}

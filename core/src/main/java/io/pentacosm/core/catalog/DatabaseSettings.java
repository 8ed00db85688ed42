package io.pentacosm.core.catalog;

import io.pentacosm.core.value.Documents;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * What users choose about a database.
 *
 * @param throughput shared by its containers that have none of their own
 * @param attributes the adapters' own settings, each under a name of its own
 */
public record DatabaseSettings(@Nullable Throughput throughput, BsonDocument attributes) {
    public static DatabaseSettings defaults() {
        return new DatabaseSettings(null, new BsonDocument());
    }

    public DatabaseSettings withThroughput(@Nullable Throughput newThroughput) {
        return new DatabaseSettings(newThroughput, attributes);
    }

    public DatabaseSettings withAttribute(String name, BsonValue value) {
        return new DatabaseSettings(throughput, Documents.fields(attributes).append(name, value));
    }
}

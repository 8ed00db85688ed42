package io.pentacosm.mongo.execution;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** A document on its way through a query, with what {@code $meta} can ask about it. */
public record Row(BsonDocument document, Map<String, BsonValue> metadata) {
    public static final String RECORD_ID = "recordId";
    /** The exact partition key, where the document may show it rounded. No query can ask for it. */
    public static final String PARTITION = "partition";

    public static final String TEXT_SCORE = "textScore";
    public static final String GEO_NEAR_DISTANCE = "geoNearDistance";
    public static final String GEO_NEAR_POINT = "geoNearPoint";

    public Row(BsonDocument document) {
        this(document, Map.of());
    }

    public Row withDocument(BsonDocument changed) {
        return new Row(changed, metadata);
    }

    public Row withMetadata(String name, BsonValue value) {
        return new Row(
                document,
                ImmutableMap.<String, BsonValue>builder()
                        .putAll(metadata)
                        .put(name, value)
                        .buildKeepingLast());
    }
}

package io.pentacosm.nosql.definition;

import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDocument;

/** The {@code uniqueKeyPolicy} of a container's definition: indexes that are unique within a logical partition. */
final class UniqueKeyPolicy {
    private static final int MAX_KEYS = 10;
    private static final int MAX_PATHS = 16;
    private static final String KEYS = "uniqueKeys";
    private static final String PATHS = "paths";
    private static final String INDEX_PREFIX = "$unique:";

    private UniqueKeyPolicy() {}

    static BsonDocument of(ContainerSettings settings) {
        BsonArray keys = new BsonArray();
        for (IndexDefinition index : indexes(settings)) {
            List<String> paths = index.fields().stream()
                    .map(field -> PolicyPaths.text(field.path()))
                    .toList();
            keys.add(new BsonDocument(PATHS, Json.array(paths)));
        }
        return new BsonDocument(KEYS, keys);
    }

    static List<IndexDefinition> read(BsonDocument json) {
        List<BsonDocument> keys = Json.objects(json, KEYS);
        List<IndexDefinition> indexes = new ArrayList<>();
        for (BsonDocument key : keys) {
            List<FieldPath> paths =
                    Json.strings(key, PATHS).stream().map(PolicyPaths::field).toList();
            if (keys.size() > MAX_KEYS || paths.isEmpty() || paths.size() > MAX_PATHS) {
                throw NoSqlException.badRequest(
                        "A container may have " + MAX_KEYS + " unique keys, each of 1 to " + MAX_PATHS + " paths.");
            }
            if (paths.contains(FieldPath.MODIFIED)) {
                throw NoSqlException.badRequest("A unique key cannot hold a system property.");
            }
            String name = INDEX_PREFIX
                    + String.join(",", paths.stream().map(PolicyPaths::text).toList());
            indexes.add(IndexDefinition.ascending(name, paths.toArray(FieldPath[]::new))
                    .unique(IndexDefinition.Uniqueness.PARTITION));
        }
        return indexes;
    }

    static boolean describes(BsonDocument json, ContainerSettings settings) {
        return Set.copyOf(read(json)).equals(Set.copyOf(indexes(settings)));
    }

    private static List<IndexDefinition> indexes(ContainerSettings settings) {
        return settings.indexes().stream()
                .filter(index -> index.name().startsWith(INDEX_PREFIX))
                .toList();
    }
}

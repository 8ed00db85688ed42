package io.pentacosm.nosql.definition;

import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** The {@code partitionKey} of a container's definition. */
final class PartitionKeyDefinition {
    private static final int MAX_PATHS = 3;
    private static final String PATHS = "paths";
    private static final String VERSION = "version";
    private static final String HASH = "Hash";
    private static final String MULTI_HASH = "MultiHash";

    private PartitionKeyDefinition() {}

    /** The first version of the hash is shown only if it was named, and then the Python SDK needs it. */
    static BsonDocument of(KeyLayout keys, boolean versionNamed) {
        BsonDocument json = new BsonDocument(
                        PATHS,
                        Json.array(
                                shownPaths(keys).stream().map(PolicyPaths::text).toList()))
                .append("kind", new BsonString(keys.partition().size() == 1 ? HASH : MULTI_HASH));
        return keys.hashVersion() == 1 && !versionNamed
                ? json
                : json.append(VERSION, new BsonInt32(keys.hashVersion()));
    }

    static boolean namesFirstVersion(BsonDocument json) {
        return Objects.equals(version(json), 1);
    }

    static KeyLayout read(BsonDocument json) {
        List<FieldPath> paths = paths(json);
        boolean hierarchical = Json.choice(json, "kind", HASH, MULTI_HASH).equals(MULTI_HASH);
        if (paths.isEmpty()) {
            throw NoSqlException.badRequest("A container needs a partition key.");
        }
        if (paths.size() > (hierarchical ? MAX_PATHS : 1)) {
            throw NoSqlException.badRequest(
                    "Too many partition key paths. The kind Hash takes one, and MultiHash up to " + MAX_PATHS + ".");
        }
        if (paths.contains(FieldPath.MODIFIED) || Set.copyOf(paths).size() < paths.size()) {
            throw NoSqlException.badRequest("The partition key's paths must differ, and cannot be system properties.");
        }
        Integer version = version(json);
        return KeyLayout.hashed(paths, version != null ? version : hierarchical ? 2 : 1);
    }

    static boolean describes(BsonDocument json, KeyLayout keys) {
        Integer version = version(json);
        return paths(json).equals(shownPaths(keys)) && (version == null || version == keys.hashVersion());
    }

    /** The Java SDK writes the version as text. */
    private static @Nullable Integer version(BsonDocument json) {
        if (json.isString(VERSION)) {
            return Json.choice(json, VERSION, "V1", "V2").equals("V1") ? 1 : 2;
        }
        return Json.integer(json, VERSION);
    }

    private static List<FieldPath> paths(BsonDocument json) {
        return Json.strings(json, PATHS).stream().map(PolicyPaths::field).toList();
    }

    /** A column named {@code id} that makes up the whole id shows as the id itself. */
    private static List<FieldPath> shownPaths(KeyLayout keys) {
        FieldPath idColumn = FieldPath.of(SystemFields.ID);
        boolean showsAsId = keys.idFields().equals(List.of(idColumn));
        return keys.partition().stream()
                .map(path -> showsAsId && path.equals(idColumn) ? FieldPath.ID : path)
                .toList();
    }
}

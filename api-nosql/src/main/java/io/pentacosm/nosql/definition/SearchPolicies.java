package io.pentacosm.nosql.definition;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The rules for the vector and full-text parts of a container's definition. Nothing is built from them, but a definition
 * that works here should work on the service. Refusals use the service's phrases, which clients look for.
 */
final class SearchPolicies {
    static final String EMBEDDING_POLICY = "vectorEmbeddingPolicy";
    static final String FULL_TEXT_POLICY = "fullTextPolicy";
    static final String VECTOR_INDEXES = "vectorIndexes";
    static final String FULL_TEXT_INDEXES = "fullTextIndexes";

    private static final String PATH = "path";
    private static final String DIMENSIONS = "dimensions";
    private static final int MAX_DIMENSIONS = 4096;
    private static final int MAX_QUANTIZED_BYTES = 512;

    private SearchPolicies() {}

    static void check(BsonDocument definition) {
        Map<String, BsonDocument> embeddings = embeddings(definition);
        embeddings.forEach(SearchPolicies::checkEmbedding);
        vectorIndexes(definition).forEach((path, index) -> {
            BsonDocument embedding = embeddings.get(path);
            if (embedding == null) {
                throw NoSqlException.badRequest(
                        "The Vector Indexing Policy's path::" + path + " not matching in Embedding's path.");
            }
            checkVectorIndex(index, Json.integer(embedding, DIMENSIONS));
        });
        for (BsonDocument entry : entries(definition, FULL_TEXT_POLICY, "fullTextPaths")) {
            checkPath(Json.requiredString(entry, PATH), "The Full Text Policy contains an invalid Path: ");
        }
        List<BsonDocument> indexes = entries(definition, ContainerJson.INDEXING, FULL_TEXT_INDEXES);
        for (int at = 0; at < indexes.size(); at++) {
            String path = Json.string(indexes.get(at), PATH);
            if (path == null) {
                throw NoSqlException.badRequest("Missing path in full-text index specification at index (" + at + ").");
            }
            checkPath(path, "Full-text index specification at index (" + at + ") contains invalid path ");
        }
    }

    /** A replace may add and remove embeddings and vector indexes, but not change what one is. */
    static void checkReplace(BsonDocument current, BsonDocument definition) {
        checkUnchanged(
                embeddings(current),
                embeddings(definition),
                "embedding policy",
                List.of("dataType", DIMENSIONS, "distanceFunction"));
        checkUnchanged(vectorIndexes(current), vectorIndexes(definition), "vector indexing policy", List.of("type"));
    }

    private static void checkUnchanged(
            Map<String, BsonDocument> before, Map<String, BsonDocument> after, String policy, List<String> names) {
        before.forEach((path, old) -> {
            BsonDocument entry = after.getOrDefault(path, old);
            if (names.stream().anyMatch(name -> differs(old, entry, name))) {
                throw NoSqlException.badRequest(
                        "Paths in existing " + policy + " cannot be modified in Collection Replace: " + path + ".");
            }
        });
    }

    /** SDKs write these names back in their own letter case, and some fill in what was left out. */
    private static boolean differs(BsonDocument old, BsonDocument entry, String name) {
        return old.containsKey(name)
                && entry.containsKey(name)
                && !JsonText.text(old.get(name)).equalsIgnoreCase(JsonText.text(entry.get(name)));
    }

    private static void checkEmbedding(String path, BsonDocument embedding) {
        checkPath(path, "The Vector Embedding Policy has an invalid Path: ");
        String type = Json.string(embedding, "dataType");
        if (isNoneOf(type, "float32", "float16", "int8", "uint8")) {
            throw NoSqlException.badRequest("The Vector Embedding Policy has an invalid DataType:" + type + ".");
        }
        String measure = Json.string(embedding, "distanceFunction");
        if (isNoneOf(measure, "cosine", "dotproduct", "euclidean")) {
            throw NoSqlException.badRequest(
                    "The Vector Embedding Policy has an invalid DistanceFunction:" + measure + ".");
        }
        Integer dimensions = Json.integer(embedding, DIMENSIONS);
        if (dimensions != null && (dimensions < 1 || dimensions > MAX_DIMENSIONS)) {
            throw NoSqlException.badRequest("The Vector Embedding Policy has Dimensions:" + dimensions + " which is "
                    + (dimensions < 1
                            ? "less than 1."
                            : "more than the maximum supported value, " + MAX_DIMENSIONS + "."));
        }
    }

    private static void checkVectorIndex(BsonDocument index, @Nullable Integer dimensions) {
        String type = Json.string(index, "type");
        if (isNoneOf(type, "flat", "quantizedFlat", "diskANN")) {
            throw NoSqlException.badRequest("The Vector Indexing Policy's Index Type::" + type + " is invalid.");
        }
        int mostBytes = dimensions == null ? MAX_QUANTIZED_BYTES : Math.min(dimensions, MAX_QUANTIZED_BYTES);
        checkRange("QuantizationByteSize", Json.integer(index, "quantizationByteSize"), 1, mostBytes);
        checkRange("IndexingSearchListSize", Json.integer(index, "indexingSearchListSize"), 25, 500);
        List<String> shardKey = Json.strings(index, "vectorIndexShardKey");
        shardKey.forEach(path -> checkPath(path, "The Vector Indexing Policy has an invalid Shard Path: "));
        if (shardKey.size() > 1) {
            throw NoSqlException.badRequest("The number of shard paths defined in the Vector Indexing Policy: "
                    + shardKey.size() + " exceeds the maximum: 1.");
        }
    }

    private static void checkRange(String name, @Nullable Integer value, int least, int most) {
        if (value != null && (value < least || value > most)) {
            throw NoSqlException.badRequest("The Vector Indexing Policy parameter " + name + " value :: " + value
                    + " is out of range. The allowed range is between " + least + " and " + most + ".");
        }
    }

    private static void checkPath(String path, String refusal) {
        if (!path.startsWith("/")) {
            throw NoSqlException.badRequest(refusal + path + ".");
        }
    }

    private static boolean isNoneOf(@Nullable String given, String... choices) {
        return given != null && Stream.of(choices).noneMatch(given::equalsIgnoreCase);
    }

    private static Map<String, BsonDocument> embeddings(BsonDocument definition) {
        return byPath(entries(definition, EMBEDDING_POLICY, "vectorEmbeddings"));
    }

    private static Map<String, BsonDocument> vectorIndexes(BsonDocument definition) {
        return byPath(entries(definition, ContainerJson.INDEXING, VECTOR_INDEXES));
    }

    private static Map<String, BsonDocument> byPath(List<BsonDocument> entries) {
        Map<String, BsonDocument> byPath = new LinkedHashMap<>();
        entries.forEach(entry -> byPath.put(Json.requiredString(entry, PATH), entry));
        return byPath;
    }

    private static List<BsonDocument> entries(BsonDocument definition, String policy, String list) {
        return Json.objects(ContainerJson.part(definition, policy), list);
    }
}

package io.pentacosm.nosql.definition;

import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** One of an indexing policy's {@code compositeIndexes}. */
record CompositeIndex(List<Part> parts) {
    static final String NAME_PREFIX = "$composite:";

    private static final int MAX_PATHS = 8;
    private static final String PATH = "path";
    private static final String ORDER = "order";
    private static final String ASCENDING = "ascending";
    private static final String DESCENDING = "descending";

    record Part(String path, boolean descending) {
        boolean entersArray() {
            return PolicyPaths.steps(path).stream().skip(1).anyMatch(step -> step.is("[]"));
        }
    }

    static CompositeIndex read(BsonValue written) {
        if (!(written instanceof BsonArray entries) || entries.size() < 2 || entries.size() > MAX_PATHS) {
            throw NoSqlException.badRequest("A composite index is an array of 2 to " + MAX_PATHS + " paths.");
        }
        return new CompositeIndex(entries.stream()
                .map(entry -> Json.asObject(entry, "A path of a composite index"))
                .map(entry -> new Part(
                        Json.requiredString(entry, PATH),
                        Json.choice(entry, ORDER, ASCENDING, DESCENDING).equals(DESCENDING)))
                .toList());
    }

    /** Nothing is built for a path into an array: it gives no order, and its filters use the index of single paths. */
    Optional<IndexDefinition> definition() {
        List<IndexDefinition.Field> fields = parts.stream()
                .filter(part -> !part.entersArray())
                .map(part -> new IndexDefinition.Field(PolicyPaths.field(part.path()), part.descending()))
                .toList();
        if (fields.size() < parts.size()) {
            return Optional.empty();
        }
        String name = fields.stream()
                .map(field -> PolicyPaths.text(field.path()) + (field.descending() ? " DESC" : " ASC"))
                .collect(Collectors.joining(",", NAME_PREFIX, ""));
        return Optional.of(IndexDefinition.ofFields(name, fields));
    }

    BsonArray toJson() {
        return new BsonArray(parts.stream()
                .map(part -> new BsonDocument(PATH, new BsonString(part.path()))
                        .append(ORDER, new BsonString(part.descending() ? DESCENDING : ASCENDING)))
                .toList());
    }
}

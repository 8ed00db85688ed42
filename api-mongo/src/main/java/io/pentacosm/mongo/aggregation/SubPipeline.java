package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static io.pentacosm.mongo.error.ErrorCode.INVALID_NAMESPACE;

import io.pentacosm.mongo.catalog.Namespace;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline of a {@code $lookup} or a {@code $unionWith}.
 *
 * @param collection null for a pipeline that starts with {@code $documents}
 */
record SubPipeline(@Nullable String collection, List<BsonDocument> stages, Pipeline compiled) {
    static SubPipeline parse(String owner, @Nullable String collection, @Nullable BsonValue source, Scope scope) {
        List<BsonDocument> stages = source == null ? List.of() : Pipeline.stagesIn(source);
        if (collection == null && (stages.isEmpty() || !stages.get(0).containsKey("$documents"))) {
            throw FAILED_TO_PARSE.error(
                    owner + " without a collection must have a pipeline that starts with $documents");
        }
        if (collection != null && collection.isEmpty()) {
            throw INVALID_NAMESPACE.error("invalid " + owner + " namespace: the name is empty");
        }
        Pipeline.checkNamespace(stages, collection != null);
        return new SubPipeline(collection, stages, Pipeline.parse(stages, scope));
    }

    Namespace namespaceBeside(Namespace outer) {
        return collection == null ? Namespace.collectionless(outer.database()) : outer.sibling(collection);
    }
}

package io.pentacosm.nosql.sql;

import io.pentacosm.nosql.sql.function.VectorDistance;
import io.pentacosm.nosql.sql.value.Values;
import java.util.HashMap;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * The settings of a container that change what a query means.
 *
 * @param planar whether positions are points of a plane
 * @param vectorMeasures for each path that the vector embedding policy lists, such as {@code /embedding}
 * @param computedProperties the query of each, by its name
 */
public record ContainerTraits(
        boolean planar, Map<String, VectorDistance> vectorMeasures, Map<String, String> computedProperties) {
    public static final ContainerTraits DEFAULT = new ContainerTraits(false, Map.of(), Map.of());

    /** Reads a container's definition, in the form that clients send. */
    public static ContainerTraits of(BsonDocument definition) {
        BsonValue spatialType = Values.property(Values.property(definition, "geospatialConfig"), "type");
        Map<String, VectorDistance> measures = new HashMap<>();
        if (Values.property(Values.property(definition, "vectorEmbeddingPolicy"), "vectorEmbeddings")
                instanceof BsonArray embeddings) {
            for (BsonValue embedding : embeddings) {
                if (Values.property(embedding, "path") instanceof BsonString path) {
                    measures.put(path.getValue(), VectorDistance.COSINE.unlessOverriddenBy(embedding));
                }
            }
        }
        Map<String, String> computed = new HashMap<>();
        for (BsonValue property : Values.children(Values.property(definition, "computedProperties"))) {
            computed.put(
                    property.asDocument().getString("name").getValue(),
                    property.asDocument().getString("query").getValue());
        }
        return new ContainerTraits(
                spatialType instanceof BsonString type && type.getValue().equalsIgnoreCase("Geometry"),
                measures,
                computed);
    }
}

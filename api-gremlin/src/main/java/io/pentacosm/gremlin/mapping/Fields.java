package io.pentacosm.gremlin.mapping;

import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.core.value.Documents;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** The fields that make an item a vertex or an edge. They are Cosmos DB's own. */
public final class Fields {
    public static final String ID = "id";
    public static final String LABEL = "label";

    static final String IS_EDGE = "_isEdge";
    static final String SOURCE = "_vertexId";
    static final String SOURCE_LABEL = "_vertexLabel";
    static final String SINK = "_sink";
    static final String SINK_LABEL = "_sinkLabel";
    static final String SINK_PARTITION = "_sinkPartition";

    private static final ReservedNames OF_VERTICES = ReservedNames.of(ID, LABEL, IS_EDGE);
    private static final ReservedNames OF_EDGES =
            ReservedNames.of(ID, LABEL, IS_EDGE, SOURCE, SOURCE_LABEL, SINK, SINK_LABEL, SINK_PARTITION);

    private Fields() {}

    static ReservedNames reserved(boolean edge) {
        return edge ? OF_EDGES : OF_VERTICES;
    }

    /** An item that claims to be an edge but does not name both ends is a vertex, so that it still has an address. */
    public static boolean isEdge(BsonDocument body) {
        return BsonBoolean.TRUE.equals(Documents.get(body, IS_EDGE))
                && text(body, SOURCE) != null
                && text(body, SINK) != null;
    }

    /** The label in a field, or null unless that is non-empty text. */
    static @Nullable String label(BsonDocument body, String field) {
        String label = text(body, field);
        return label == null || label.isEmpty() ? null : label;
    }

    static @Nullable String text(BsonDocument body, String field) {
        return Documents.get(body, field) instanceof BsonString text ? text.getValue() : null;
    }
}

package io.pentacosm.gremlin.mapping;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Tagged;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The two indexes that find a vertex's edges, by the vertex's id, its partition and the edge's label. Core keeps them
 * on every container, whichever API writes and whatever the indexing policy. They hold only edges.
 */
public enum Adjacency {
    OUT("$edgesOut", Fields.SOURCE),
    IN("$edgesIn", Fields.SINK);

    private static final FieldPath VERTEX = FieldPath.of("$vertex");
    private static final FieldPath PARTITION = FieldPath.of("$partition");
    private static final FieldPath LABEL = FieldPath.of("$label");

    private final String index;
    private final String vertexField;

    Adjacency(String index, String vertexField) {
        this.index = index;
        this.vertexField = vertexField;
    }

    public static void register(Extensions extensions) {
        for (Adjacency end : values()) {
            extensions.termMakers().register(end.index, source -> end::terms);
            extensions.addStandingIndex(IndexDefinition.ascending(end.index, VERTEX, PARTITION, LABEL)
                    .withTermMaker(new Rule(end.index, new BsonDocument())));
        }
    }

    private List<List<BsonValue>> terms(Item item) {
        BsonDocument body = item.body();
        if (!Fields.isEdge(body)) {
            return List.of();
        }
        BsonValue partition = this == OUT ? item.key().partition().asValue() : field(body, Fields.SINK_PARTITION);
        String label = Fields.label(body, Fields.LABEL);
        return List.of(List.of(
                field(body, vertexField),
                Tagged.toPlain(partition),
                label == null ? Key.MISSING : new BsonString(label)));
    }

    private static BsonValue field(BsonDocument body, String name) {
        return requireNonNullElse(Documents.get(body, name), Key.MISSING);
    }

    public static long countEdges(ItemReader reader) {
        return reader.countIn(OUT.index);
    }

    /** Every edge, and no vertex. */
    public static Selection allEdges() {
        return Selection.all().usingIndex(OUT.index);
    }

    /** A superset of the edges at this end of a vertex. Null labels are any. */
    public Selection edgesAt(GraphLayout layout, ElementData vertex, @Nullable List<String> labels) {
        Key partition = vertex.key().partition();
        Selection edges = Selection.all().usingIndex(index);
        List<Condition> terms = new ArrayList<>(List.of(Condition.equalTo(VERTEX, new BsonString(vertex.id()))));
        if (this == IN) {
            terms.add(anyOf(PARTITION, Stream.of(layout.spelling(partition), partition.asValue(), Key.MISSING)));
        } else if (layout.edgesLieWithTheirSource()) {
            terms.add(Condition.equalTo(PARTITION, partition.asValue()));
            edges = edges.inPartition(partition);
        }
        // An edge without a label of its own has the container's name.
        if (labels != null && !labels.contains(layout.name())) {
            terms.add(anyOf(LABEL, labels.stream().map(BsonString::new)));
        }
        return edges.where(Condition.and(terms));
    }

    private static Condition anyOf(FieldPath path, Stream<BsonValue> values) {
        return Condition.in(path, values.distinct().map(ValueRange::equalTo).toList());
    }
}

package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import io.pentacosm.core.Container;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.gremlin.mapping.Adjacency;
import io.pentacosm.gremlin.mapping.ElementData;
import io.pentacosm.gremlin.mapping.Endpoint;
import io.pentacosm.gremlin.mapping.GraphLayout;
import io.pentacosm.nosql.mapping.ItemView;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** A vertex and the edges at it, for the explorer to draw. */
record Neighbourhood(GraphLayout layout, ItemReader reader, ItemView view) {
    private static final int MAX_EDGES = 24;

    /** Takes the item's {@code rid}. Gives {@code centre}, {@code edges} and whether there are {@code more}. */
    static BsonDocument of(Container container, BsonDocument arguments) {
        var around = new Neighbourhood(
                GraphLayout.of(container),
                container.reader(Meter.exempt()),
                new ItemView(container.definition(), container.addresses()));
        ElementData element = ElementData.of(around.layout, ItemViews.find(container, arguments));
        if (element.isEdge()) {
            return answer(around.vertex(element.source()), List.of(around.edge(element, Adjacency.OUT)));
        }
        return answer(
                document("id", element.id(), "label", element.label()),
                Stream.of(Adjacency.values())
                        .flatMap(end -> around.edges(element, end))
                        .limit(MAX_EDGES + 1)
                        .toList());
    }

    private static BsonDocument answer(BsonDocument centre, List<BsonDocument> edges) {
        return document(
                "centre",
                centre,
                "edges",
                edges.subList(0, Math.min(edges.size(), MAX_EDGES)),
                "more",
                edges.size() > MAX_EDGES);
    }

    private Stream<BsonDocument> edges(ElementData vertex, Adjacency end) {
        return reader.select(end.edgesAt(layout, vertex, null)).stream()
                .map(item -> ElementData.of(layout, item))
                .filter(edge -> isAt(end == Adjacency.OUT ? edge.source() : edge.sink(), vertex))
                .map(edge -> edge(edge, end));
    }

    private static boolean isAt(Endpoint end, ElementData vertex) {
        return end.id().equals(vertex.id()) && (end.anywhere() || vertex.key().equals(end.key()));
    }

    private BsonDocument edge(ElementData edge, Adjacency end) {
        boolean outgoing = end == Adjacency.OUT;
        return document(
                "label", edge.label(), "outgoing", outgoing, "other", vertex(outgoing ? edge.sink() : edge.source()));
    }

    /** The rid is empty if the vertex is gone. */
    private BsonDocument vertex(Endpoint end) {
        Item item = find(end);
        return item == null
                ? document("id", end.id(), "label", end.label(), "rid", "")
                : document("id", end.id(), "label", ElementData.of(layout, item).label(), "rid", view.rid(item));
    }

    private @Nullable Item find(Endpoint end) {
        ItemKey key = end.key();
        Item item = key == null ? null : reader.get(key);
        Key id = item == null && end.anywhere() ? layout.parseId(end.id()) : null;
        return id == null
                ? item
                : reader.select(Selection.all().withIds(List.of(id))).next();
    }
}

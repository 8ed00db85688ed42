package io.pentacosm.gremlin.wire;

import static io.pentacosm.gremlin.wire.PlainJson.object;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Results in the untyped JSON shapes that Cosmos DB sends, and that its applications index into. */
final class CosmosShapes {
    private CosmosShapes() {}

    /** No results are an empty list, and not a 204, whose charge the Python driver would discard. */
    static ResponseMessage of(ResponseMessage response) {
        boolean empty = response.getStatus().getCode() == ResponseStatusCode.NO_CONTENT;
        return ResponseMessage.build(response.getRequestId())
                .code(empty ? ResponseStatusCode.SUCCESS : response.getStatus().getCode())
                .statusMessage(response.getStatus().getMessage())
                .statusAttributes(response.getStatus().getAttributes())
                .result(empty ? List.of() : shape(response.getResult().getData()))
                .create();
    }

    private static @Nullable Object shape(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Number || value instanceof Boolean) {
            return value;
        } else if (value instanceof Vertex vertex) {
            return vertex(vertex);
        } else if (value instanceof Edge edge) {
            return edge(edge);
        } else if (value instanceof VertexProperty<?> property) {
            return withProperties(
                    object("id", shape(property.id()), "value", shape(property.value()), "label", property.key()),
                    property);
        } else if (value instanceof Property<?> property) {
            return object("key", property.key(), "value", shape(property.value()));
        } else if (value instanceof Path path) {
            return object("labels", shape(path.labels()), "objects", shape(path.objects()));
        } else if (value instanceof Tree<?> tree) {
            return map(tree, branch -> object("key", shape(branch.getKey()), "value", shape(branch.getValue())));
        } else if (value instanceof Map<?, ?> map) {
            return map(map, entry -> shape(entry.getValue()));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return shape(Collections.singletonMap(entry.getKey(), entry.getValue()));
        } else if (value instanceof Iterable<?> values) {
            return list(values.iterator());
        } else if (value instanceof Graph graph) {
            return object("vertices", list(graph.vertices()), "edges", list(graph.edges()));
        }
        return text(value);
    }

    private static Map<String, @Nullable Object> vertex(Vertex vertex) {
        Map<String, List<Object>> properties = new LinkedHashMap<>();
        vertex.properties()
                .forEachRemaining(property -> properties
                        .computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(withProperties(
                                object("id", shape(property.id()), "value", shape(property.value())), property)));
        return object("id", vertex.id(), "label", vertex.label(), "type", "vertex", "properties", properties);
    }

    private static Map<String, @Nullable Object> edge(Edge edge) {
        Map<String, @Nullable Object> shape = object("id", edge.id(), "label", edge.label(), "type", "edge");
        shape.put("inVLabel", edge.inVertex().label());
        shape.put("outVLabel", edge.outVertex().label());
        shape.put("inV", edge.inVertex().id());
        shape.put("outV", edge.outVertex().id());
        return withProperties(shape, edge);
    }

    /** Adds the bare properties of an edge or a vertex property, if it has any. */
    private static Map<String, @Nullable Object> withProperties(Map<String, @Nullable Object> shape, Element element) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        element.properties().forEachRemaining(property -> properties.put(property.key(), shape(property.value())));
        if (!properties.isEmpty()) {
            shape.put("properties", properties);
        }
        return shape;
    }

    private static Map<String, @Nullable Object> map(
            Map<?, ?> map, Function<Map.Entry<?, ?>, @Nullable Object> shapeOfValue) {
        Map<String, @Nullable Object> shape = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = entry.getKey();
            shape.put(text(key instanceof Element element ? element.id() : key), shapeOfValue.apply(entry));
        }
        return shape;
    }

    private static List<@Nullable Object> list(Iterator<?> values) {
        List<@Nullable Object> list = new ArrayList<>();
        values.forEachRemaining(value -> list.add(shape(value)));
        return list;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof ByteBuffer bytes) {
            return US_ASCII.decode(Base64.getEncoder().encode(bytes.duplicate()))
                    .toString();
        }
        if (value instanceof OffsetDateTime time) {
            // Its own text leaves out the seconds when they are zero, which strict parsers refuse.
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
        }
        return String.valueOf(value instanceof Date date ? date.toInstant() : value);
    }
}

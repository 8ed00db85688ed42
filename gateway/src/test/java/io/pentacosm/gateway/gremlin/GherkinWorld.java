package io.pentacosm.gateway.gremlin;

import com.google.common.collect.Iterators;
import io.cucumber.core.backend.ObjectFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.features.StepDefinition;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONResourceAccess;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** Gives TinkerPop's scenarios their sample graphs, each loaded into the shared server through the driver. */
public final class GherkinWorld implements World {
    static final GherkinWorld INSTANCE = new GherkinWorld();

    private static final int ELEMENTS_PER_REQUEST = 25;

    /** Under the key null is the empty graph. */
    private final Map<GraphData, TestGraph> graphs = new HashMap<>();

    private GherkinWorld() {}

    @Override
    public GraphTraversalSource getGraphTraversalSource(GraphData data) {
        GraphTraversalSource g =
                graphs.computeIfAbsent(data, GherkinWorld::load).g();
        if (data == null) {
            g.V().drop().iterate();
        }
        // Some walks of the largest sample take seconds, and must not time out on a busy machine.
        return data == GraphData.GRATEFUL ? g.with("evaluationTimeout", 600_000L) : g;
    }

    @Override
    public String convertIdToScript(Object id, Class<? extends Element> type) {
        return "\"" + id + "\"";
    }

    void close() {
        graphs.values().forEach(TestGraph::close);
        graphs.clear();
    }

    private static TestGraph load(GraphData data) {
        TestGraph graph = TestGraph.create();
        if (data != null) {
            Graph sample = sample(data);
            // A vertex and an edge of one partition cannot share an id, as they do in these two samples.
            String idPrefix = data == GraphData.GRATEFUL || data == GraphData.SINK ? "e" : "";
            Iterators.partition(sample.vertices(), ELEMENTS_PER_REQUEST)
                    .forEachRemaining(vertices -> addVertices(graph.g(), vertices));
            Iterators.partition(sample.edges(), ELEMENTS_PER_REQUEST)
                    .forEachRemaining(edges -> addEdges(graph.g(), edges, idPrefix));
        }
        return graph;
    }

    private static Graph sample(GraphData data) {
        return switch (data) {
            case CLASSIC -> TinkerFactory.createClassic();
            case MODERN -> TinkerFactory.createModern();
            case CREW -> TinkerFactory.createTheCrew();
            case SINK -> TinkerFactory.createKitchenSink();
            case GRATEFUL -> gratefulDead();
            default -> throw new IllegalArgumentException("No scenario uses " + data);
        };
    }

    /** TinkerFactory reads this one with Kryo, which Java 17 does not allow. */
    private static Graph gratefulDead() {
        Graph graph = TinkerGraph.open();
        try (InputStream json = GraphSONResourceAccess.class.getResourceAsStream("grateful-dead-v3.json")) {
            GraphSONReader.build().create().readGraph(json, graph);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return graph;
    }

    /** Ids are text here, so those of properties are padded to sort as the sample's numbers do. */
    private static void addVertices(GraphTraversalSource g, List<Vertex> vertices) {
        GraphTraversal<?, ?> adding = g.inject(0);
        for (Vertex vertex : vertices) {
            adding.addV(vertex.label()).property(T.id, vertex.id());
            vertex.properties().forEachRemaining(property -> {
                List<Object> meta =
                        new ArrayList<>(List.of(T.id, "%04d".formatted(((Number) property.id()).intValue())));
                property.properties().forEachRemaining(each -> meta.addAll(List.of(each.key(), each.value())));
                adding.property(VertexProperty.Cardinality.list, property.key(), property.value(), meta.toArray());
            });
        }
        adding.iterate();
    }

    private static void addEdges(GraphTraversalSource g, List<Edge> edges, String idPrefix) {
        GraphTraversal<?, ?> adding = g.inject(0);
        for (Edge edge : edges) {
            adding.addE(edge.label())
                    .from(__.V(edge.outVertex().id()))
                    .to(__.V(edge.inVertex().id()))
                    .property(T.id, idPrefix + edge.id());
            edge.properties().forEachRemaining(property -> adding.property(property.key(), property.value()));
        }
        adding.iterate();
    }

    /** Makes TinkerPop's step definitions anew for each scenario. Cucumber finds it as a service. */
    public static final class Factory implements ObjectFactory {
        private StepDefinition steps;

        @Override
        public void start() {
            steps = new StepDefinition(INSTANCE);
        }

        @Override
        public void stop() {}

        @Override
        public boolean addClass(Class<?> glue) {
            return true;
        }

        @Override
        public <G> G getInstance(Class<G> glue) {
            return glue.cast(steps);
        }
    }
}

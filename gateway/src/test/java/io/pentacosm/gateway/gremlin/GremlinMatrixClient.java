package io.pentacosm.gateway.gremlin;

import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;

import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Awkward;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.Refusal;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.nosql.NoSqlMatrixClient;
import io.pentacosm.gateway.server.Endpoints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/**
 * TinkerPop's Java driver. An address is the id and then the partition key's properties, which are among the fields
 * too. Gremlin can neither create a graph nor ask for its key, so the NoSQL client does both.
 */
public final class GremlinMatrixClient implements ApiClient {
    private static final Set<String> OWN_NAMES = Set.of("id", "label", "_isEdge", "~label", "pk");
    private static final Set<Long> REFUSALS = Set.of(409L, 1000L);

    private enum Absent {
        KEY
    }

    /** The values of a property that has more than one. */
    private record Several(List<?> values) {}

    private final Endpoints endpoints;
    private final NoSqlMatrixClient definitions;

    public GremlinMatrixClient(Endpoints endpoints) {
        this.endpoints = endpoints;
        definitions = new NoSqlMatrixClient(endpoints);
    }

    @Override
    public List<String> layouts() {
        return List.of("/pk");
    }

    @Override
    public Place create(String name, String layout) {
        return definitions.create(name, layout);
    }

    @Override
    public Arbitrary<Document> documents(String layout) {
        Arbitrary<Object> single = Arbitraries.oneOf(Awkward.texts(), Arbitraries.of(PropertyValues.ofEveryType()));
        Arbitrary<Object> values =
                Arbitraries.oneOf(single, single, single.list().ofSize(2).map(Several::new));
        Arbitrary<String> names = Awkward.fieldNames().filter(name -> !OWN_NAMES.contains(name));
        Arbitrary<Object> partitions = Arbitraries.oneOf(Awkward.keys(), Arbitraries.of(1, 2.5, true, Absent.KEY));
        return Combinators.combine(
                        Awkward.keys(),
                        partitions,
                        Arbitraries.maps(names, values).ofMaxSize(5))
                .as((id, partition, fields) -> {
                    Document document = new Document(List.of(id, partition), fields);
                    return partition == Absent.KEY ? document : document.with("pk", partition);
                });
    }

    @Override
    public View open(Place place) {
        String user = "/dbs/" + place.database() + "/colls/" + place.container();
        Cluster cluster = TestGraph.driver(endpoints, user).create();
        View items = definitions.open(place);
        return new GraphView(
                cluster, traversal().with(DriverRemoteConnection.using(cluster)), place.container(), items);
    }

    /** TinkerPop gathers a new vertex's properties in a hash map. */
    @Override
    public boolean keepsFieldOrder() {
        return false;
    }

    @Override
    public boolean matches(Object shown, Object wanted) {
        return valuesOf(shown).stream().anyMatch(value -> Compare.eq.test(value, wanted));
    }

    @Override
    public void close() {
        definitions.close();
    }

    private static List<?> valuesOf(Object field) {
        return field instanceof Several several ? several.values() : List.of(field);
    }

    private record GraphView(Cluster cluster, GraphTraversalSource g, String label, View items) implements View {
        @Override
        public Document plain(String key) {
            return document(key, items.plain(key).fields());
        }

        @Override
        public void insert(Document document) {
            GraphTraversal<Vertex, Vertex> vertex =
                    g.addV(label).property(T.id, document.address().get(0));
            document.fields().forEach((key, field) -> valuesOf(field).forEach(value -> vertex.property(key, value)));
            write(vertex);
        }

        @Override
        public Optional<Document> read(List<Object> address) {
            return documents(at(address)).stream().findFirst();
        }

        @Override
        public List<Document> scan() {
            return documents(g.with("batchSize", 3).V());
        }

        @Override
        public Optional<List<Document>> filter(String field, Object value) {
            // In has(), these two keys are TinkerPop's own names for the id and the label.
            boolean expressible =
                    !(value instanceof Several) && !Set.of("~id", "~label").contains(field);
            return expressible ? Optional.of(documents(g.V().has(field, value))) : Optional.empty();
        }

        @Override
        public void writeBack(Document document) {
            GraphTraversal<Vertex, Vertex> vertex = at(document.address());
            document.fields().forEach((key, field) -> {
                if (field instanceof Several several) {
                    several.values().forEach(value -> vertex.property(Cardinality.set, key, value));
                } else if (field != null) {
                    vertex.property(Cardinality.single, key, field);
                }
            });
            write(vertex);
        }

        @Override
        public void delete(List<Object> address) {
            at(address).drop().iterate();
        }

        @Override
        public void close() {
            items.close();
            TestGraph.closeInBackground(cluster);
        }

        private List<String> keyFields() {
            return List.copyOf(items.plain("key").fields().keySet());
        }

        private GraphTraversal<Vertex, Vertex> at(List<Object> address) {
            GraphTraversal<Vertex, Vertex> vertex = g.V(address.get(0));
            List<String> keyFields = keyFields();
            for (int part = 0; part < keyFields.size(); part++) {
                Object value = address.get(part + 1);
                vertex = value == Absent.KEY
                        ? vertex.hasNot(keyFields.get(part))
                        : vertex.has(keyFields.get(part), value);
            }
            return vertex;
        }

        /** Through valueMap(), since the driver's own Vertex hides keys that start with a tilde. */
        private List<Document> documents(GraphTraversal<Vertex, Vertex> vertices) {
            return vertices.project("id", "fields").by(T.id).by(__.valueMap()).toList().stream()
                    .map(found -> {
                        Map<String, Object> fields = new LinkedHashMap<>();
                        ((Map<?, ?>) found.get("fields")).forEach((key, field) -> {
                            List<?> values = (List<?>) field;
                            fields.put((String) key, values.size() == 1 ? values.get(0) : new Several(values));
                        });
                        return document(found.get("id"), fields);
                    })
                    .toList();
        }

        private Document document(Object id, Map<String, Object> fields) {
            List<Object> address = new ArrayList<>(List.of(id));
            keyFields().forEach(field -> address.add(fields.getOrDefault(field, Absent.KEY)));
            return new Document(address, fields);
        }

        private static void write(GraphTraversal<?, ?> change) {
            try {
                change.iterate();
            } catch (CompletionException e) {
                boolean refused = e.getCause() instanceof ResponseException response
                        && REFUSALS.contains(
                                response.getStatusAttributes().orElseThrow().get("x-ms-status-code"));
                throw refused ? new Refusal(e) : e;
            }
        }
    }
}

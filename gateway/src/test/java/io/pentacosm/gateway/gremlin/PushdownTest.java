package io.pentacosm.gateway.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.throughput.Meter;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;

/** What is handed to the planner saves reads, and never changes a result. */
class PushdownTest {
    /** Values that TinkerPop takes for equal across types, or orders otherwise than an index does. */
    private static final List<Object> NEAR_MISSES = List.of(
            0.1,
            new BigDecimal("0.1"),
            16_777_217,
            16_777_216f,
            (1L << 53) + 1,
            (double) (1L << 53),
            0,
            Double.NaN,
            "",
            "te",
            "\uFFFD",
            "😀",
            "507f1f77bcf86cd799439011",
            OffsetDateTime.parse("2020-01-02T03:04:05.000000001Z"));

    private final List<Object> values = new ArrayList<>(NEAR_MISSES);
    private TestGraph graph;

    PushdownTest() {
        values.addAll(PropertyValues.ofEveryType());
    }

    @BeforeProperty
    void storeEveryValueBareAndAmongOthers() {
        graph = TestGraph.create();
        for (Object value : values) {
            graph.g()
                    .addV()
                    .property("v", value)
                    .addV()
                    .property("v", false)
                    .property(VertexProperty.Cardinality.list, "v", value)
                    .iterate();
            if (value instanceof Number || value instanceof String) {
                graph.g().addV().property("pk", value).iterate();
            }
        }
        String objectId = "{\"$oid\": \"507f1f77bcf86cd799439011\"}";
        graph.put("foreign", BsonDocument.parse("{\"pk\": %1$s, \"v\": %1$s}".formatted(objectId)));
    }

    @AfterProperty
    void close() {
        graph.close();
    }

    @Provide
    Arbitrary<P<Object>> predicates() {
        Arbitrary<Object> scalars = Arbitraries.of(values).filter(value -> !(value instanceof Iterable));
        Arbitrary<P<Object>> simple = Combinators.combine(Arbitraries.integers().between(0, 6), scalars, scalars)
                .as((kind, value, other) -> switch (kind) {
                    case 0 -> P.lt(value);
                    case 1 -> P.lte(value);
                    case 2 -> P.gt(value);
                    case 3 -> P.gte(value);
                    case 4 -> P.within(List.of(value, other));
                    default -> P.eq(value);
                });
        return Combinators.combine(simple, simple, Arbitraries.integers().between(0, 5))
                .as((first, second, kind) -> switch (kind) {
                    case 0 -> first.and(second);
                    case 1 -> first.or(second);
                    default -> first;
                });
    }

    @Property(tries = 300, seed = "7", edgeCases = EdgeCasesMode.NONE)
    void aFilterMatchesTheSameWithAndWithoutThePlanner(@ForAll("predicates") P<Object> predicate) {
        GraphTraversalSource g = graph.g();
        for (String key : List.of("v", "pk")) {
            assertThat(g.V().has(key, predicate).id().toList())
                    .as(key)
                    .containsExactlyInAnyOrderElementsOf(
                            g.V().fold().unfold().has(key, predicate).id().toList());
        }
    }

    @Test
    void eachFormReadsOnlyWhatItNeeds() {
        try (TestGraph chain = chain(true);
                RawClient client = RawClient.loggedIn(chain)) {
            assertThat(itemsRead(client, "g.V('v7')")).isEqualTo(1);
            assertThat(itemsRead(client, "g.V().hasId('v7', 'v8')")).isEqualTo(2);
            assertThat(itemsRead(client, "g.V().has('id', 'v7')")).isEqualTo(1);
            assertThat(itemsRead(client, "g.V().has('n', 7)")).isEqualTo(1);
            assertThat(itemsRead(client, "g.V().has('n', between(7, 10))")).isLessThanOrEqualTo(4);
            assertThat(itemsRead(client, "g.V().has('name', startingWith('v19'))"))
                    .isEqualTo(11);
            assertThat(itemsRead(client, "g.V().hasLabel('first')")).isEqualTo(1);
            assertThat(itemsRead(client, "g.V().hasLabel('later').limit(3)")).isEqualTo(3);
            assertThat(itemsRead(client, "g.V('v7').V().has('n', 8)")).isEqualTo(2);
            assertThat(itemsRead(client, "g.E().has('weight', 7)")).isEqualTo(1);
        }
    }

    @Test
    void hopsAndKeysNeedNoIndexingPolicy() {
        try (TestGraph chain = chain(false);
                RawClient client = RawClient.loggedIn(chain)) {
            assertThat(itemsRead(client, "g.V('v7').out().out()")).isEqualTo(5);
            assertThat(itemsRead(client, "g.V('v7').in().in()")).isEqualTo(5);
            assertThat(itemsRead(client, "g.V('v7').both('other')")).isEqualTo(1);
            assertThat(itemsRead(client, "g.V().has('pk', 'v7')")).isEqualTo(2);
            assertThat(itemsRead(client, "g.V().count()")).isZero();
            assertThat(client.results("g.E().count()").get(0).asInt()).isEqualTo(200);
        }
    }

    @Test
    void countsLeaveOutWhatHasExpired() {
        try (TestGraph chain = chain(false)) {
            BsonDocument edge = BsonDocument.parse("{pk: 'x', _isEdge: true, _vertexId: 'a', _sink: 'b'}");
            ItemKey key = ItemKey.of(Key.of("x"), Key.of("expired"));
            CoreException.await(chain.container()
                    .write(
                            key,
                            new Meter(),
                            items -> items.create(key, Draft.of(edge).stamped(Map.of(), 1))));

            assertThat(chain.g().E().count().next()).isEqualTo(200);
            assertThat(chain.g().V().count().next()).isEqualTo(200);
        }
    }

    /** Two hundred vertices in a row, each in a partition of its own with the edge to the next. */
    private static TestGraph chain(boolean indexed) {
        var settings = TestGraph.settings("pk");
        TestGraph chain = TestGraph.create(indexed ? settings : settings.withIndexes(List.of()));
        for (int n = 0; n < 200; n++) {
            String id = "v" + n;
            String vertex = "{label: '%s', pk: '%s', name: '%2$s', n: %d}";
            String edge =
                    "{label: 'next', pk: '%s', weight: %d, _isEdge: true, _vertexId: '%1$s', _sink: '%s', _sinkPartition: '%3$s'}";
            chain.put(id, BsonDocument.parse(vertex.formatted(n == 0 ? "first" : "later", id, n)));
            chain.put("e" + n, BsonDocument.parse(edge.formatted(id, n, "v" + (n + 1))));
        }
        return chain;
    }

    private static int itemsRead(RawClient client, String script) {
        JsonNode profile = client.results(script + ".executionProfile()");
        return profile.findValues("count").stream().mapToInt(JsonNode::asInt).sum();
    }
}

package io.pentacosm.gateway.gremlin;

import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.gateway.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.ResultSet;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** TinkerPop's Java driver, in each of its formats. */
class DriverTest {
    private final TestGraph graph = TestGraph.create();

    @AfterEach
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3", "GRAPHSON_V2"})
    void bytecodeWritesAndReadsElements(Serializers format) {
        GraphTraversalSource g = traversal().with(DriverRemoteConnection.using(client(format)));
        Vertex ada = g.addV("person")
                .property(T.id, 1)
                .property("pk", "uk")
                .property("age", 36)
                .next();
        Vertex bo = g.addV("person").property("pk", "no").next();
        Edge knows = g.addE("knows").from(ada).to(bo).property("since", 2012L).next();

        assertThat(ada.id()).isEqualTo("1");
        assertThat(g.V(1).next().<Integer>value("age")).isEqualTo(36);
        assertThat(g.V(bo).in().hasId(1).toList()).containsExactly(ada);
        assertThat(g.E(knows).next().<Long>value("since")).isEqualTo(2012L);
        assertThat(g.V(ada).outE().inV().path().next().objects()).containsExactly(ada, knows, bo);
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
    void everyTypeComesBackAsItWasWritten(Serializers format) {
        GraphTraversalSource g = traversal().with(DriverRemoteConnection.using(client(format)));
        for (Object value : PropertyValues.ofEveryType()) {
            Edge edge = g.addV()
                    .property("v", value)
                    .addE("self")
                    .property("v", value)
                    .next();
            List<Object> read = g.E(edge)
                    .union(__.values("v"), __.outV().values("v"))
                    .fold()
                    .next();
            assertThat(read)
                    .containsExactly(value, value)
                    .hasOnlyElementsOfType(read.get(0).getClass());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHSON_V1", "GRAPHSON_V1_UNTYPED", "GRAPHSON_V2"})
    void scriptsInOlderFormatsGetCosmosShapes(Serializers format) {
        ResultSet results = client(format)
                .submit("g.addV(label).property('id', id).property('n', n)", Map.of("label", "a", "id", "x", "n", 5L));

        Map<?, ?> vertex = results.one().get(Map.class);
        assertThat(List.of(vertex.get("id"), vertex.get("type"))).containsExactly("x", "vertex");
        assertThat(results.statusAttributes().join()).containsKey("x-ms-total-request-charge");
    }

    @Test
    void theConsolesFormatGivesText() {
        var format = new GraphBinaryMessageSerializerV1();
        format.configure(Map.of("serializeResultToString", true), null);
        Client client = graph.cluster(options -> options.serializer(format)).connect();

        assertThat(client.submit("g.addV().property('id', 'x')").one().getObject())
                .isEqualTo("v[x]");
    }

    @Test
    void elementsComeWithoutPropertiesWhenAsked() {
        graph.g().addV().property("n", 1).iterate();

        assertThat(graph.g().with("materializeProperties", "tokens").V().next().keys())
                .isEmpty();
        assertThat(graph.g().V().next().keys()).containsExactly("n");
    }

    @Test
    void subgraphProfileAndExplainAreSerialized() {
        graph.g().addV().addE("self").iterate();

        assertThat(graph.g().E().subgraph("s").<Graph>cap("s").next().edges())
                .toIterable()
                .hasSize(1);
        assertThat(graph.g().V().out().profile().next().getMetrics()).isNotEmpty();
        assertThat(graph.client().submit("g.V().has('a', 1).explain()").one().toString())
                .contains("FindStep");
    }

    @Test
    void requestsSentBeforeTheLoginEndsAreAllAnswered() {
        Client client = graph.client();
        List<CompletableFuture<List<Result>>> answers = IntStream.range(0, 50)
                .mapToObj(n -> client.submitAsync("g.inject(" + n + ")").thenCompose(ResultSet::all))
                .toList();

        assertThat(answers.stream().map(answer -> answer.join().get(0).getInt()))
                .containsExactlyElementsOf(IntStream.range(0, 50).boxed().toList());
    }

    @Test
    void stepsOfOlderDriversAreRespelled() {
        Bytecode old = new Bytecode();
        old.addStep("inject", 1, 2);
        old.addStep("store", "x");
        old.addStep("by", __.math("_ * 2"));
        old.addStep("aggregate", Scope.global, "y");
        old.addStep("none");
        old.addStep("cap", "x");
        old.addStep("unfold");

        assertThat(graph.client().alias("g").submit(old).stream()
                        .map(result -> result.get(Traverser.class).get()))
                .containsExactly(2.0, 4.0);
    }

    @Test
    void bytecodeCannotReachOutsideTheGraph() {
        GraphTraversalSource g = graph.g();
        Bytecode reflective = new Bytecode();
        reflective.addStep("V");
        reflective.addStep("clone");
        var hidden = SubgraphStrategy.build().vertices(__.call("x")).create();

        assertThatThrownBy(() -> g.io("graph.json").write().iterate()).hasMessageContaining("io() step");
        assertThatThrownBy(() -> g.withStrategies(hidden).V().toList()).hasMessageContaining("call() step");
        assertThatThrownBy(() -> g.V().map(Lambda.function("it.get()")).toList())
                .hasMessageContaining("Lambdas");
        assertThatThrownBy(
                        () -> graph.client().alias("g").submit(reflective).all().join())
                .hasMessageContaining("clone()");
    }

    @Test
    void aTimeoutStopsARegularExpression() {
        P<String> endless = P.not(TextP.startingWith("b").or(TextP.regex("(.*a){30}b")));

        assertThatThrownBy(() -> graph.g()
                        .with("evaluationTimeout", 50L)
                        .inject("a".repeat(60))
                        .is(endless)
                        .toList())
                .hasMessageContaining("time limit of 50 ms");
        String script = "g.with('evaluationTimeout', 50).addV().property('k', text).has('k', test)";
        assertThatThrownBy(() -> graph.client()
                        .submit(script, Map.of("text", "a".repeat(60), "test", endless))
                        .all()
                        .join())
                .hasMessageContaining("time limit of 50 ms");
    }

    @Test
    void aReadOnlyKeyReadsButCannotWrite() {
        graph.g().addV().iterate();
        Client client = graph.cluster(options -> options.credentials(graph.user(), TestServer.READ_ONLY_KEY))
                .connect();
        GraphTraversalSource g = traversal().with(DriverRemoteConnection.using(client));

        assertThatThrownBy(() -> g.V().sideEffect(__.drop()).iterate()).hasMessageContaining("read-only key");
        assertThatThrownBy(() -> client.submit("g.mergeV([a:1])").all().join()).hasMessageContaining("read-only key");
        assertThat(g.V().count().next()).isEqualTo(1);
    }

    private Client client(Serializers format) {
        return graph.cluster(options -> options.serializer(format)).connect();
    }
}

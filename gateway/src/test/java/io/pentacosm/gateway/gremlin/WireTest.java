package io.pentacosm.gateway.gremlin;

import static io.pentacosm.gateway.gremlin.RawClient.code;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol itself, over a bare WebSocket: the login, batches, status attributes and bad messages. */
class WireTest {
    private static final String GRAPHBINARY = "application/vnd.graphbinary-v1.0";

    private final TestGraph graph = TestGraph.create();
    private final RawClient client = RawClient.loggedIn(graph);

    @AfterEach
    void close() {
        client.close();
        graph.close();
    }

    @Test
    void aWrongKeyRefusesEveryHeldRequestAndChangesNothing() {
        try (RawClient stranger = new RawClient()) {
            String first = stranger.sendScript("g.addV()", Map.of());
            String second = stranger.sendScript("g.addV()", Map.of());
            assertThat(code(stranger.receive())).isEqualTo(407);
            stranger.sendLogin(graph.user(), TestServer.WRONG_KEY);

            List<JsonNode> refusals = List.of(stranger.receive(), stranger.receive());
            assertThat(refusals)
                    .extracting(reply -> reply.get("requestId").asText())
                    .containsExactly(first, second);
            assertThat(refusals).extracting(RawClient::code).containsOnly(401);
            assertThat(code(stranger.run("g.addV()", Map.of()).get(0))).isEqualTo(407);
        }
        assertThat(client.results("g.V()")).isEmpty();
    }

    @Test
    void aUserNameOfAnotherFormIsToldTheRightOne() {
        try (RawClient stranger = new RawClient()) {
            stranger.run("g.V()", Map.of());
            stranger.sendLogin("localhost", TestServer.shared().key());

            assertThat(message(stranger.receive())).contains("/dbs/DATABASE/colls/GRAPH");
        }
    }

    @Test
    void littleMayBeSentBeforeTheLogin() {
        try (RawClient stranger = new RawClient()) {
            stranger.sendScript(" ".repeat(2 * 1024 * 1024), Map.of());

            assertThat(stranger.awaitClose()).startsWith("1008").contains("before the login");
        }
    }

    @Test
    void aMissingGraphSaysHowToCreateIt() {
        try (RawClient lost =
                RawClient.loggedIn("/dbs/shop/colls/absent", TestServer.shared().key())) {
            JsonNode reply = lost.run("g.V()", Map.of()).get(0);

            assertThat(message(reply)).contains("pentacosm create shop/absent --partition-key /pk");
            assertThat(attribute(reply, "x-ms-status-code").asInt()).isEqualTo(404);
        }
    }

    @Test
    void resultsComeInBatchesWhoseChargesAddUp() {
        client.results("g.inject(1..50).unfold().addV().property('pk', 'x').count()");
        client.send("eval", Map.of("gremlin", "g.V().id()", "batchSize", 20));
        List<JsonNode> replies = client.receiveAll();

        assertThat(replies).extracting(RawClient::code).containsExactly(206, 206, 200);
        assertThat(replies).extracting(reply -> reply.at("/result/data").size()).containsExactly(20, 20, 10);
        double sum = replies.stream()
                .mapToDouble(reply -> attribute(reply, "x-ms-request-charge").asDouble())
                .sum();
        assertThat(attribute(replies.get(2), "x-ms-total-request-charge").asDouble())
                .isPositive()
                .isCloseTo(sum, within(0.02));
    }

    @Test
    void noResultsAreAnEmptyListWithACharge() {
        JsonNode reply = client.run("g.V('none')", Map.of()).get(0);

        assertThat(code(reply)).isEqualTo(200);
        assertThat(reply.at("/result/data")).hasToString("[]");
        assertThat(attribute(reply, "x-ms-total-request-charge").asDouble()).isPositive();
    }

    /** From its second time on, a short read is tried on the event loop. */
    @Test
    void aRepeatedReadKeepsItsChargeAndFollowsTheGraphAsItGrows() {
        String read = "g.V(start).out().id()";
        Map<String, Object> hub = Map.of("start", "hub");
        client.results("g.addV().property('id', 'hub').addE('to').to(addV())");
        JsonNode first = client.run(read, hub).get(0);
        JsonNode second = client.run(read, hub).get(0);

        assertThat(second.get("result")).isEqualTo(first.get("result"));
        assertThat(attribute(second, "x-ms-request-charge")).isEqualTo(attribute(first, "x-ms-request-charge"));
        assertThat(code(client.run(read, Map.of()).get(0))).isEqualTo(597);
        client.run(read, hub);
        client.results("g.inject(1..299).unfold().addE('to').from(V('hub')).to(addV()).count()");
        assertThat(RawClient.resultsOf(client.run(read, hub))).hasSize(300);
    }

    @Test
    void aClientThatStopsReadingHoldsUpOnlyItsOwnRequest() {
        try (RawClient slow = RawClient.loggedIn(graph)) {
            // A million million results, which only back-pressure keeps from filling the heap.
            slow.sendScript("g.inject(1).repeat(union(identity(), identity()).barrier()).times(40)", Map.of());
            assertThat(code(slow.receive())).isEqualTo(206);

            assertThat(client.results("g.inject(7)").get(0).asInt()).isEqualTo(7);
            assertThat(code(slow.receive())).isEqualTo(206);
        }
    }

    @Test
    void throttlingSaysWhenToRetryAndChangesNothing() {
        try (TestGraph small = TestGraph.create(TestGraph.settings("pk").withThroughput(Throughput.manual(400)));
                RawClient writer = RawClient.loggedIn(small)) {
            String write = "g.inject(1..200).unfold().addV().property('pk', 'x').count()";
            int accepted = 0;
            JsonNode refusal = writer.run(write, Map.of()).get(0);
            while (code(refusal) == 200 && ++accepted < 100) {
                refusal = writer.run(write, Map.of()).get(0);
            }

            assertThat(attribute(refusal, "x-ms-status-code").asInt()).isEqualTo(429);
            assertThat(attribute(refusal, "x-ms-retry-after-ms").asText()).matches("00:\\d\\d:\\d\\d\\.\\d{7}");
            assertThat(small.container().reader(Meter.exempt()).count()).isEqualTo(200L * accepted);
        }
    }

    /** As the Java driver 3.4.13 spells them: a strategy's bare settings, Order.decr, and has() with a traversal. */
    @Test
    void bytecodeOfOlderDriversIsRead() throws IOException {
        client.results("g.inject('a', 'b', 'c', 'd').as('p').addV().property('pk', select('p')).count()");
        JsonNode bytecode = RawClient.JSON.readTree("""
                {"@type": "g:Bytecode", "@value": {
                  "source": [["withStrategies", {"@type": "g:PartitionStrategy",
                                                 "@value": {"partitionKey": "pk", "readPartitions": ["a", "b", "c"]}}]],
                  "step": [["V"], ["has", "pk", {"@type": "g:Bytecode", "@value": {"step": [["not",
                             {"@type": "g:Bytecode", "@value": {"step": [["is", "b"]]}}]]}}],
                           ["values", "pk"], ["order"], ["by", {"@type": "g:Order", "@value": "decr"}]]}}
                """);
        client.send("bytecode", Map.of("gremlin", bytecode));

        assertThat(client.receive().findValuesAsText("value")).containsExactly("c", "a");
    }

    @Test
    void aTextMessageIsPlainJson() {
        client.sendText("""
                {"requestId": "%s", "op": "eval", "args": {"gremlin": "g.inject(n)", "bindings": {"n": 1}}}
                """.formatted(UUID.randomUUID()));

        assertThat(client.receive().at("/result/data/0").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'op': 'eval', 'args': {'gremlin': ",
                "'op': 'dance', 'args': {}}",
                "'op': 'eval', 'args': {}}",
                "'op': 'eval', 'args': {'gremlin': 5}}",
                "'op': 'eval', 'args': {'gremlin': 'g.V()', 'batchSize': 0}}",
                "'op': 'eval', 'args': {'gremlin': 'g.V()', 'language': 'sparql'}}",
                "'op': 'eval', 'args': {'gremlin': 'g.V()', 'aliases': {'g': 'other'}}}",
                "'op': 'eval', 'processor': 'session', 'args': {'gremlin': 'g.V()'}}",
                "'op': 'bytecode', 'args': {'gremlin': 'g.V()'}}",
                "'op': 'eval', 'args': {'gremlin': 'g.V()', 'x': {'@type': 'g:Class', '@value': 'org.bson.Document'}}}",
                "'op': 'eval', 'args': {'gremlin': 'g.V()', 'x': {'@type': 'gx:InetAddress', '@value': 'a.invalid'}}}"
            })
    void aBadRequestIsRefusedUnderItsIdAndTheConnectionGoesOn(String rest) {
        String id = UUID.randomUUID().toString();
        client.send(
                RawClient.GRAPHSON_2,
                ("{'requestId': '" + id + "', " + rest).replace('\'', '"').getBytes(UTF_8));
        JsonNode reply = client.receive();

        assertThat(reply.get("requestId").asText()).isEqualTo(id);
        assertThat(code(reply)).isIn(498, 499);
        assertThat(client.results("g.inject(1)")).hasSize(1);
    }

    @Test
    void anUnknownMimeTypeIsNamed() {
        client.send("application/vnd.gremlin-v3.0+gryo", new byte[] {1});

        assertThat(message(client.receive())).contains("gryo", "not supported");
    }

    @Test
    void aGraphBinaryLengthIsCheckedBeforeItIsAllocated() {
        byte[] request = ByteBuffer.allocate(21)
                .put((byte) 0x81)
                .putLong(1)
                .putLong(2)
                .putInt(1 << 30)
                .array();
        client.send(GRAPHBINARY, request);

        assertThat(new String(client.receiveBytes(), ISO_8859_1)).contains("does not fit in the message");
    }

    @Test
    void scriptsAreBoundedInLengthAndNesting() {
        String nested = "g.V()." + "where(".repeat(101) + "out()" + ")".repeat(101);

        assertThat(message(client.run(nested, Map.of()).get(0))).contains("100 levels");
        assertThat(message(client.run("g.V()" + " ".repeat(300_000), Map.of()).get(0)))
                .contains("characters");
        assertThat(client.results("g.inject(1)" + ".constant(2)".repeat(2000))).hasSize(1);
    }

    @Test
    void plainHttpIsToldToUseAWebSocket() throws IOException {
        assertThat(Wire.get(Wire.plain(TestServer.shared().port(Api.GREMLIN)), "/gremlin", "Host: localhost"))
                .startsWith("HTTP/1.1 426")
                .contains("WebSocket");
    }

    private static String message(JsonNode reply) {
        return reply.at("/status/message").asText();
    }

    private static JsonNode attribute(JsonNode reply, String name) {
        return reply.at("/status/attributes/" + name);
    }
}

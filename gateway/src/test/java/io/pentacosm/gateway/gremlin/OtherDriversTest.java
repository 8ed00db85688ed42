package io.pentacosm.gateway.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.apache.tinkerpop.gremlin.util.MessageSerializer;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.SerializationException;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server does for drivers that are not on the class path, here known by the names that they send. */
class OtherDriversTest {
    private static final GraphTraversalSource G = EmptyGraph.instance().traversal();
    private static final Instant TIME = Instant.parse("2020-01-02T03:04:05.678Z");
    private static final String PYTHON = "NotAvailable Gremlin-Python.3.8.1 3.11.2 Linux.6 aarch64";

    private final TestGraph graph = TestGraph.create();
    private Serializers format = Serializers.GRAPHBINARY_V1;

    @AfterEach
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @CsvSource({
        "app Gremlin-Python.3.7.6 3.11.2, GRAPHBINARY_V1",
        "app Gremlin.Net.3.6.8 8.0, GRAPHSON_V3",
        "Tornado/5.1.1, GRAPHSON_V2"
    })
    void aDriverWithoutOffsetDateTimeReadsAndFindsStoredDates(String userAgent, Serializers serializer)
            throws SerializationException {
        format = serializer;
        graph.put("a", new BsonDocument("at", new BsonDateTime(TIME.toEpochMilli())));

        try (RawClient client = RawClient.loggedInAs(userAgent, graph)) {
            assertThat(first(client, G.V().has("at", Date.from(TIME)).values("at")))
                    .isEqualTo(Date.from(TIME));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {PYTHON, "app Gremlin-Java.3.7.3 17"})
    void otherDriversGetAnOffsetDateTime(String userAgent) throws SerializationException {
        graph.put("a", new BsonDocument("at", new BsonDateTime(TIME.toEpochMilli())));

        try (RawClient client = RawClient.loggedInAs(userAgent, graph)) {
            assertThat(first(client, G.V().values("at"))).isEqualTo(TIME.atOffset(ZoneOffset.UTC));
        }
    }

    @Test
    void pythonLosesItsConnectionWhenItClosesASessionWhoseCommitFailed() throws SerializationException {
        graph.put("a", new BsonDocument());

        try (RawClient client = RawClient.loggedInAs(PYTHON, graph)) {
            ask(client, inSession(G.V("a").property("n", 1).asAdmin().getBytecode()));
            graph.put("a", BsonDocument.parse("{n: 2}"));
            ResponseMessage commit = ask(client, inSession(GraphOp.TX_COMMIT.getBytecode()));
            send(client, closeSession());

            assertThat(commit.getStatus().getAttributes()).containsEntry("x-ms-status-code", 412L);
            assertThat(client.awaitClose()).isEqualTo("1011 The commit was answered with an error.");
        }
    }

    @Test
    void pythonClosesASessionWhoseCommitSucceeded() throws SerializationException {
        try (RawClient client = RawClient.loggedInAs(PYTHON, graph)) {
            ask(client, inSession(G.addV().asAdmin().getBytecode()));
            ask(client, inSession(GraphOp.TX_COMMIT.getBytecode()));

            assertThat(ask(client, closeSession()).getStatus().getCode()).isEqualTo(ResponseStatusCode.NO_CONTENT);
            assertThat(first(client, G.V().count())).isEqualTo(1L);
        }
    }

    private static RequestMessage.Builder inSession(Object bytecode) {
        return RequestMessage.build("bytecode").addArg("gremlin", bytecode).addArg("session", "s");
    }

    private static RequestMessage.Builder closeSession() {
        return RequestMessage.build("close").addArg("session", "s");
    }

    private Object first(RawClient client, Traversal<?, ?> traversal) throws SerializationException {
        ResponseMessage reply = ask(
                client,
                RequestMessage.build("bytecode")
                        .addArg("gremlin", traversal.asAdmin().getBytecode()));
        assertThat(reply.getStatus().getCode()).isEqualTo(ResponseStatusCode.SUCCESS);
        return ((Traverser<?>) ((List<?>) reply.getResult().getData()).get(0)).get();
    }

    private ResponseMessage ask(RawClient client, RequestMessage.Builder request) throws SerializationException {
        send(client, request);
        return format.simpleInstance().deserializeResponse(Unpooled.wrappedBuffer(client.receiveBytes()));
    }

    private void send(RawClient client, RequestMessage.Builder request) throws SerializationException {
        MessageSerializer<?> serializer = format.simpleInstance();
        ByteBuf message = serializer.serializeRequestAsBinary(request.create(), new UnpooledByteBufAllocator(false));
        client.send(format.getValue(), ByteBufUtil.getBytes(message.skipBytes(message.readByte())));
    }
}

package io.pentacosm.gateway.trust.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Bytes;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Gremlin scripts over a WebSocket, in GraphSON. Of a result in several batches, the reply is the last. */
public final class GremlinLink extends Link {
    public static final String GRAPHSON = "application/vnd.gremlin-v2.0+json";
    public static final String GRAPH_BINARY = "application/vnd.graphbinary-v1.0";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BINARY_FRAME = 0x82;
    private static final int CLOSE_FRAME = 0x88;
    private static final int PARTIAL_CONTENT = 206;

    public GremlinLink(Endpoints endpoints, String container) {
        super(Api.GREMLIN, endpoints, container);
        send(HttpLink.unsigned(
                "GET",
                "/gremlin",
                new byte[0],
                List.of(
                        "Upgrade: websocket",
                        "Connection: Upgrade",
                        "Sec-WebSocket-Version: 13",
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==")));
        try {
            String line;
            do {
                line = HttpLink.line(this);
            } while (!line.isEmpty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One WebSocket frame, masked with zeros. */
    public static byte[] frame(String mimeType, byte[] request) {
        byte[] payload = Bytes.concat(new byte[] {(byte) mimeType.length()}, mimeType.getBytes(UTF_8), request);
        int size = payload.length;
        ByteBuffer frame = ByteBuffer.allocate(6 + (size < 126 ? 0 : size < 65_536 ? 2 : 8) + size);
        frame.put((byte) BINARY_FRAME).put((byte) (0x80 | (size < 126 ? size : size < 65_536 ? 126 : 127)));
        if (size >= 65_536) {
            frame.putLong(size);
        } else if (size >= 126) {
            frame.putShort((short) size);
        }
        return frame.putInt(0).put(payload).array();
    }

    public static byte[] request(String operation, String processor, BsonDocument arguments) {
        BsonDocument request = new BsonDocument(
                        "requestId", new BsonString(UUID.randomUUID().toString()))
                .append("op", new BsonString(operation))
                .append("processor", new BsonString(processor))
                .append("args", arguments);
        return frame(GRAPHSON, request.toJson().getBytes(UTF_8));
    }

    public static BsonDocument script(String text) {
        return new BsonDocument("gremlin", new BsonString(text));
    }

    @Override
    public Reply logIn() {
        String plain = "\0/dbs/" + DATABASE + "/colls/" + container + "\0" + endpoints.key();
        String sasl = Base64.getEncoder().encodeToString(plain.getBytes(UTF_8));
        return call(request("authentication", "", new BsonDocument("sasl", new BsonString(sasl))));
    }

    @Override
    public byte[] query(String text) {
        return request("eval", "", script(text));
    }

    @Override
    public byte[] reading(String id) {
        return query("g" + vertex(id) + ".values('v')");
    }

    @Override
    public byte[] writing(String id, String value) {
        BsonDocument arguments = script("g" + vertex(id) + ".property(single, 'v', given).id()");
        return request("eval", "", arguments.append("bindings", new BsonDocument("given", new BsonString(value))));
    }

    @Override
    public byte[] deleting(String id) {
        return query("g" + vertex(id) + ".drop()");
    }

    @Override
    public void insert(Map<String, String> values) {
        call(query(values.keySet().stream()
                        .map(id -> ".addV('item').property(T.id, '%s').property('pk', '%s').property('v', '%s')"
                                .formatted(id, partitionOf(id), values.get(id)))
                        .collect(joining("", "g", ".id()"))))
                .done();
    }

    @Override
    public boolean swap(List<Swap> swaps) {
        StringBuilder script = new StringBuilder("g");
        swaps.forEach(swap -> script.append(vertex(swap.id()) + ".has('v', '" + swap.expected() + "')"));
        swaps.forEach(swap -> script.append(vertex(swap.id()) + ".property(single, 'v', '" + swap.value() + "')"));
        return !results(call(query(script + ".id()")).done()).isEmpty();
    }

    @Override
    String valueIn(Reply read) {
        return results(read).get(0).asString().getValue();
    }

    private static BsonArray results(Reply reply) {
        return reply.json().getDocument("result").getArray("data");
    }

    @Override
    Reply nextReply() throws IOException {
        Reply reply;
        do {
            byte[] message = nextMessage();
            reply = message[0] == '{' ? ofJson(new String(message, UTF_8)) : ofBinary(message);
        } while (reply.code() == PARTIAL_CONTENT);
        return reply;
    }

    private byte[] nextMessage() throws IOException {
        int first = in.readUnsignedByte();
        int size = in.readUnsignedByte();
        byte[] payload = take(size < 126 ? size : size == 126 ? in.readUnsignedShort() : (int) in.readLong());
        if (first == CLOSE_FRAME) {
            throw new EOFException("Closed: " + new String(payload, UTF_8));
        }
        return (first & 0x80) != 0 ? payload : Bytes.concat(payload, nextMessage());
    }

    private static Reply ofJson(String text) throws IOException {
        // BSON's parser would refuse results with very large numbers.
        BsonDocument status =
                BsonDocument.parse(JSON.readTree(text).get("status").toString());
        int code = status.getNumber("code").intValue();
        return new Reply(kindOf(code, status.toJson()), code, text, Map.of());
    }

    /** The status follows the version and the request's id, which may be null. */
    private static Reply ofBinary(byte[] message) {
        int code = ByteBuffer.wrap(message).getInt(message[1] == 0 ? 18 : 2);
        String text = new String(message, UTF_8);
        return new Reply(kindOf(code, text), code, text, Map.of());
    }

    /** Cosmos DB's failures share the code 500, and are told apart by an attribute. */
    private static Reply.Kind kindOf(int code, String status) {
        if (code < 300) {
            return Reply.Kind.DONE;
        } else if (code == 401 || code == 403 || code == 407) {
            return Reply.Kind.DENIED;
        } else if (code == 500 && status.contains("Internal error.")) {
            return Reply.Kind.INTERNAL;
        }
        return status.matches("(?s).*x-ms-status-code\": (\\{[^}]*: )?(412|429|503)\\b.*")
                ? Reply.Kind.RETRY
                : Reply.Kind.REFUSED;
    }

    private static String vertex(String id) {
        return ".V('" + id + "').has('pk', '" + partitionOf(id) + "')";
    }
}

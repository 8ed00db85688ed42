package io.pentacosm.gateway.gremlin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** A bare WebSocket, to see the JSON that Cosmos DB's applications see and to send what no driver would. */
final class RawClient implements WebSocket.Listener, AutoCloseable {
    static final String GRAPHSON_2 = "application/vnd.gremlin-v2.0+json";
    static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final byte[] CLOSED = {};

    private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
    private final CompletableFuture<String> closed = new CompletableFuture<>();
    private final WebSocket socket;

    RawClient() {
        this("RawClient");
    }

    private RawClient(String userAgent) {
        URI address = URI.create(TestServer.shared().connectionString(Api.GREMLIN));
        socket = HTTP.newWebSocketBuilder()
                .header("User-Agent", userAgent)
                .buildAsync(address, this)
                .join();
    }

    static RawClient loggedIn(TestGraph graph) {
        return loggedIn(graph.user(), TestServer.shared().key());
    }

    static RawClient loggedIn(String user, String key) {
        return loggedIn(new RawClient(), user, key);
    }

    /** Names itself as another driver does. */
    static RawClient loggedInAs(String userAgent, TestGraph graph) {
        return loggedIn(
                new RawClient(userAgent), graph.user(), TestServer.shared().key());
    }

    private static RawClient loggedIn(RawClient client, String user, String key) {
        client.sendScript("''", Map.of());
        assertThat(code(client.receive())).isEqualTo(407);
        client.sendLogin(user, key);
        assertThat(code(client.receive())).isEqualTo(200);
        return client;
    }

    static int code(JsonNode reply) {
        return reply.at("/status/code").asInt();
    }

    /** All the replies to a script. */
    List<JsonNode> run(String script, Map<String, Object> bindings) {
        sendScript(script, bindings);
        return receiveAll();
    }

    /** The results of a script that must succeed. */
    JsonNode results(String script) {
        List<JsonNode> replies = run(script, Map.of());
        assertThat(code(replies.get(replies.size() - 1)))
                .as("%s gave %s", script, replies)
                .isIn(200, 204);
        return resultsOf(replies);
    }

    static JsonNode resultsOf(List<JsonNode> replies) {
        var results = JSON.createArrayNode();
        replies.forEach(reply -> reply.at("/result/data").forEach(results::add));
        return results;
    }

    String sendScript(String script, Map<String, Object> bindings) {
        return send("eval", Map.of("gremlin", script, "bindings", bindings, "language", "gremlin-groovy"));
    }

    void sendLogin(String user, String password) {
        byte[] plain = ("\0" + user + "\0" + password).getBytes(UTF_8);
        send("authentication", Map.of("sasl", Base64.getEncoder().encodeToString(plain)));
    }

    /** Returns the request's id. */
    String send(String op, Map<String, Object> arguments) {
        String id = UUID.randomUUID().toString();
        JsonNode request = JSON.valueToTree(Map.of("requestId", id, "op", op, "processor", "", "args", arguments));
        send(GRAPHSON_2, request.toString().getBytes(UTF_8));
        return id;
    }

    void send(String mimeType, byte[] payload) {
        byte[] message = Bytes.concat(new byte[] {(byte) mimeType.length()}, mimeType.getBytes(UTF_8), payload);
        socket.sendBinary(ByteBuffer.wrap(message), true).join();
    }

    void sendText(String text) {
        socket.sendText(text, true).join();
    }

    List<JsonNode> receiveAll() {
        List<JsonNode> replies = new ArrayList<>(List.of(receive()));
        while (code(replies.get(replies.size() - 1)) == 206) {
            replies.add(receive());
        }
        return replies;
    }

    JsonNode receive() {
        try {
            return JSON.readTree(receiveBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Nothing is read from the network except through this. */
    byte[] receiveBytes() {
        socket.request(1);
        byte[] message = Uninterruptibles.takeUninterruptibly(messages);
        assertThat(message).as(() -> "closed with " + closed.join()).isNotSameAs(CLOSED);
        return message;
    }

    /** Waits for the server to close the socket, and gives its code and reason. */
    String awaitClose() {
        socket.request(Long.MAX_VALUE);
        return closed.join();
    }

    @Override
    public void onOpen(WebSocket opened) {}

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        byte[] bytes = new byte[data.remaining()];
        data.get(bytes);
        return add(from, bytes, last);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
        return add(from, data.toString().getBytes(UTF_8), last);
    }

    private CompletionStage<?> add(WebSocket from, byte[] bytes, boolean last) {
        partial.writeBytes(bytes);
        if (last) {
            byte[] message = partial.toByteArray();
            partial.reset();
            messages.add(message);
        } else {
            from.request(1);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        closed.complete(code + " " + reason);
        messages.add(CLOSED);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
        closed.complete(failure.toString());
        messages.add(CLOSED);
    }

    @Override
    public void close() {
        socket.abort();
    }
}

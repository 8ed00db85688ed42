package io.pentacosm.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.bench.client.HttpConnections;
import io.pentacosm.bench.client.HttpConnections.Answer;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;

/** The Table API's REST protocol. */
final class TableSoak implements SoakClient {
    private static final String CONTINUATION = "x-ms-continuation-";

    private final HttpConnections http;

    TableSoak(Endpoints endpoints, int connections) {
        http = new HttpConnections(endpoints, Api.TABLE, connections);
    }

    @Override
    public void insert(String id, String value) {
        send(
                "POST",
                MIXED,
                "",
                "{\"PartitionKey\": \"%s\", \"RowKey\": \"%s\", \"v\": \"%s\"}".formatted(id, id, value));
    }

    @Override
    public void update(String id, String value) {
        send("PATCH", entity(id), "", "{\"v\": \"" + value + "\"}");
    }

    @Override
    public String read(String id) {
        return send("GET", entity(id), "", "").json().getString("v").getValue();
    }

    @Override
    public List<String> find(String value) {
        return send("GET", MIXED + "()", "?$filter=v%20eq%20'" + value + "'", "").json().getArray("value").stream()
                .map(entity -> entity.asDocument().getString("RowKey").getValue())
                .toList();
    }

    @Override
    public void delete(String id) {
        send("DELETE", entity(id), "", "");
    }

    @Override
    public long stream() {
        String query = "";
        long count = 0;
        while (true) {
            Answer page = send("GET", STREAMED + "()", query, "");
            count += page.json().getArray("value").size();
            if (!page.headers().contains(CONTINUATION + "NextPartitionKey")) {
                return count;
            }
            query = "?" + next(page, "NextPartitionKey") + "&" + next(page, "NextRowKey");
        }
    }

    @Override
    public void close() {
        http.close();
    }

    @CanIgnoreReturnValue
    private Answer send(String method, String resource, String query, String body) {
        String path = "/" + DATABASE + "/" + resource;
        String date = HttpConnections.now();
        Map<String, String> headers = Map.of(
                "x-ms-date",
                date,
                "Authorization",
                "SharedKeyLite localhost:" + http.sign(date + "\n/localhost" + path),
                "Content-Type",
                "application/json",
                "If-Match",
                "*");
        return http.send(method, path + query, headers, body);
    }

    private static String next(Answer page, String name) {
        return name + "=" + URLEncoder.encode(page.headers().get(CONTINUATION + name), UTF_8);
    }

    private static String entity(String id) {
        return MIXED + "(PartitionKey='" + id + "',RowKey='" + id + "')";
    }
}

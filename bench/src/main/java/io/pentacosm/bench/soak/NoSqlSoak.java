package io.pentacosm.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.bench.soak.HttpConnections.Answer;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The NoSQL API's REST protocol. */
final class NoSqlSoak implements SoakClient {
    private static final String CONTAINERS = "dbs/" + DATABASE + "/colls";
    private static final String ITEMS = CONTAINERS + "/" + MIXED + "/docs";
    private static final String CONTINUATION = "x-ms-continuation";
    private static final Map<String, String> QUERY = Map.of(
            "Content-Type", "application/query+json",
            "x-ms-documentdb-query-enablecrosspartition", "true",
            "x-ms-max-item-count", "1000");

    private final HttpConnections http;

    NoSqlSoak(Endpoints endpoints, int connections) {
        http = new HttpConnections(endpoints, Api.NOSQL, connections);
    }

    /** The first item gives CQL its column. */
    void createMixedContainer() {
        send("POST", "dbs", Map.of(), "{\"id\": \"" + DATABASE + "\"}");
        send("POST", CONTAINERS, Map.of(), "{\"id\": \"" + MIXED + "\", \"partitionKey\": {\"paths\": [\"/pk\"]}}");
        insert("first", "");
    }

    @Override
    public void insert(String id, String value) {
        send("POST", ITEMS, partition(id), item(id, value));
    }

    @Override
    public void update(String id, String value) {
        send("PUT", ITEMS + "/" + id, partition(id), item(id, value));
    }

    @Override
    public String read(String id) {
        return send("GET", ITEMS + "/" + id, partition(id), "")
                .json()
                .getString("v")
                .getValue();
    }

    @Override
    public List<String> find(String value) {
        String query = "{\"query\": \"SELECT VALUE c.id FROM c WHERE c.v = '" + value + "'\"}";
        return send("POST", ITEMS, QUERY, query).json().getArray("Documents").stream()
                .map(id -> id.asString().getValue())
                .toList();
    }

    @Override
    public void delete(String id) {
        send("DELETE", ITEMS + "/" + id, partition(id), "");
    }

    @Override
    public long stream() {
        Map<String, String> headers = new HashMap<>(QUERY);
        long count = 0;
        while (true) {
            Answer page =
                    send("POST", CONTAINERS + "/" + STREAMED + "/docs", headers, "{\"query\": \"SELECT * FROM c\"}");
            count += page.json().getArray("Documents").size();
            if (!page.headers().contains(CONTINUATION)) {
                return count;
            }
            headers.put(CONTINUATION, page.headers().get(CONTINUATION));
        }
    }

    @Override
    public void close() {
        http.close();
    }

    @CanIgnoreReturnValue
    private Answer send(String method, String path, Map<String, String> given, String body) {
        List<String> segments = Splitter.on('/').splitToList(path);
        String type = segments.get((segments.size() - 1) / 2 * 2);
        String link = String.join("/", segments.subList(0, segments.size() / 2 * 2));
        String date = HttpConnections.now();
        String signature =
                http.sign(String.join("\n", method, type, link, date, "", "").toLowerCase(Locale.ROOT));
        Map<String, String> headers = new HashMap<>(given);
        headers.put("x-ms-date", date);
        headers.put("Authorization", URLEncoder.encode("type=master&ver=1.0&sig=" + signature, UTF_8));
        return http.send(method, "/" + path, headers, body);
    }

    private static Map<String, String> partition(String id) {
        return Map.of("x-ms-documentdb-partitionkey", "[\"" + id + "\"]");
    }

    private static String item(String id, String value) {
        return "{\"id\": \"%s\", \"pk\": \"%s\", \"v\": \"%s\"}".formatted(id, id, value);
    }
}

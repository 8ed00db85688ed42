package io.pentacosm.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.bench.client.HttpConnections.Answer;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Signed requests to the NoSQL API, without its SDK. Names must be in lower case. */
public final class NoSqlRest implements AutoCloseable {
    private final HttpConnections http;

    public NoSqlRest(Endpoints endpoints, int connections) {
        http = new HttpConnections(endpoints, Api.NOSQL, connections);
    }

    public static Map<String, String> partition(String key) {
        return Map.of("x-ms-documentdb-partitionkey", "[\"" + key + "\"]");
    }

    public void createDatabase(String id) {
        send("POST", "dbs", Map.of(), "{\"id\": \"" + id + "\"}");
    }

    /** Its partition key is {@code pk}. */
    public void createContainer(String database, String id) {
        send(
                "POST",
                "dbs/" + database + "/colls",
                Map.of(),
                "{\"id\": \"" + id + "\", \"partitionKey\": {\"paths\": [\"/pk\"]}}");
    }

    /** Throws unless the request succeeds. */
    @CanIgnoreReturnValue
    public Answer send(String method, String path, Map<String, String> given, String body) {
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

    @Override
    public void close() {
        http.close();
    }
}

package io.pentacosm.bench.soak;

import static io.pentacosm.bench.client.NoSqlRest.partition;

import io.pentacosm.bench.client.HttpConnections.Answer;
import io.pentacosm.bench.client.NoSqlRest;
import io.pentacosm.gateway.server.Endpoints;
import java.util.HashMap;
import java.util.List;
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

    private final NoSqlRest rest;

    NoSqlSoak(Endpoints endpoints, int connections) {
        rest = new NoSqlRest(endpoints, connections);
    }

    /** The first item gives CQL its column. */
    void createMixedContainer() {
        rest.createDatabase(DATABASE);
        rest.createContainer(DATABASE, MIXED);
        insert("first", "");
    }

    @Override
    public void insert(String id, String value) {
        rest.send("POST", ITEMS, partition(id), item(id, value));
    }

    @Override
    public void update(String id, String value) {
        rest.send("PUT", ITEMS + "/" + id, partition(id), item(id, value));
    }

    @Override
    public String read(String id) {
        return rest.send("GET", ITEMS + "/" + id, partition(id), "")
                .json()
                .getString("v")
                .getValue();
    }

    @Override
    public List<String> find(String value) {
        String query = "{\"query\": \"SELECT VALUE c.id FROM c WHERE c.v = '" + value + "'\"}";
        return rest.send("POST", ITEMS, QUERY, query).json().getArray("Documents").stream()
                .map(id -> id.asString().getValue())
                .toList();
    }

    @Override
    public void delete(String id) {
        rest.send("DELETE", ITEMS + "/" + id, partition(id), "");
    }

    @Override
    public long stream() {
        Map<String, String> headers = new HashMap<>(QUERY);
        long count = 0;
        while (true) {
            Answer page = rest.send(
                    "POST", CONTAINERS + "/" + STREAMED + "/docs", headers, "{\"query\": \"SELECT * FROM c\"}");
            count += page.json().getArray("Documents").size();
            if (!page.headers().contains(CONTINUATION)) {
                return count;
            }
            headers.put(CONTINUATION, page.headers().get(CONTINUATION));
        }
    }

    @Override
    public void close() {
        rest.close();
    }

    private static String item(String id, String value) {
        return "{\"id\": \"%s\", \"pk\": \"%s\", \"v\": \"%s\"}".formatted(id, id, value);
    }
}

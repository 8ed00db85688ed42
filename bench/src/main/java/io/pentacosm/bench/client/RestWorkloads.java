package io.pentacosm.bench.client;

import io.pentacosm.bench.Items;
import io.pentacosm.bench.Target;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The inserts and reads of {@link NoSqlWorkloads} as plain HTTP, which leaves more of a shared machine to the server. */
public final class RestWorkloads implements Workloads {
    private static final String CONTAINER = "dbs/bench/colls/items";

    private final NoSqlRest rest;

    public RestWorkloads(Target target, int connections) {
        rest = new NoSqlRest(target.endpoints(), connections);
        rest.createDatabase("bench");
        rest.createContainer("bench", "items");
    }

    @Override
    public void insert(int item) {
        Map<String, String> headers = new HashMap<>(NoSqlRest.partition(Items.id(item)));
        // As the SDK asks by default.
        headers.put("Prefer", "return=minimal");
        rest.send("POST", CONTAINER + "/docs", headers, new JsonObject(NoSqlWorkloads.document(item)).encode());
    }

    @Override
    public void clear() {
        rest.send("DELETE", CONTAINER, Map.of(), "");
        rest.createContainer("bench", "items");
    }

    @Override
    public List<Workload> others(int stored) {
        return List.of(new Workload(
                "read",
                item -> rest.send(
                        "GET", CONTAINER + "/docs/" + Items.id(item), NoSqlRest.partition(Items.id(item)), "")));
    }

    @Override
    public void close() {
        rest.close();
    }
}

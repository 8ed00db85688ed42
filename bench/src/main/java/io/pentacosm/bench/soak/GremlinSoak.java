package io.pentacosm.bench.soak;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.driver.Result;

/** The Gremlin Java driver, sending scripts with bindings. */
final class GremlinSoak implements SoakClient {
    private static final String VERTEX = "g.V(vid).has('pk', vid)";
    private static final Duration PATIENCE = Duration.ofHours(1);

    private final Endpoints endpoints;
    private final Cluster cluster;
    private final Client client;

    GremlinSoak(Endpoints endpoints, int connections) {
        this.endpoints = endpoints;
        cluster = cluster(MIXED, connections);
        client = cluster.connect().init();
    }

    @Override
    public void insert(String id, String value) {
        run("g.addV('item').property(T.id, vid).property('pk', vid).property('v', text).id()", id, value);
    }

    @Override
    public void update(String id, String value) {
        run(VERTEX + ".property(single, 'v', text).id()", id, value);
    }

    @Override
    public String read(String id) {
        return run(VERTEX + ".values('v')", id, "").get(0);
    }

    @Override
    public List<String> find(String value) {
        return run("g.V().has('v', text).id()", "", value);
    }

    @Override
    public void delete(String id) {
        run(VERTEX + ".drop()", id, "");
    }

    @Override
    public long stream() {
        Cluster other = cluster(STREAMED, 1);
        try {
            var options = RequestOptions.build().timeout(PATIENCE.toMillis()).create();
            return other.<Client>connect().submit("g.V().valueMap()", options).stream()
                    .count();
        } finally {
            other.close();
        }
    }

    @Override
    public void close() {
        cluster.close();
    }

    private Cluster cluster(String graph, int connections) {
        return Cluster.build(endpoints.host())
                .port(endpoints.port(Api.GREMLIN))
                .credentials("/dbs/" + DATABASE + "/colls/" + graph, endpoints.key())
                .minConnectionPoolSize(connections)
                .maxConnectionPoolSize(connections)
                .create();
    }

    @CanIgnoreReturnValue
    private List<String> run(String script, String id, String value) {
        return client.submit(script, Map.<String, Object>of("vid", id, "text", value)).all().join().stream()
                .map(Result::getString)
                .toList();
    }
}

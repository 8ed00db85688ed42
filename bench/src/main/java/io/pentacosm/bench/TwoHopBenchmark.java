package io.pentacosm.bench;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.HdrHistogram.Histogram;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import picocli.CommandLine.Command;

/**
 * Times two hops from a random vertex, through the Java driver, in two graphs of the same degree with no indexing
 * policy. Each has a server of its own, and they take turns, so that anything else on the machine slows both alike.
 */
@Command(name = "two-hop", description = "Times a two-hop Gremlin query on 100,000 and on 1,000,000 edges.")
final class TwoHopBenchmark implements Callable<Integer> {
    private static final int DEGREE = 10;
    private static final int VERTICES_PER_COMMIT = 100;
    private static final int QUERIES = 3000;
    private static final double NANOS_PER_MICRO = 1e3;

    @Override
    public Integer call() throws IOException {
        try (Graph small = new Graph(100_000);
                Graph large = new Graph(1_000_000)) {
            System.out.println("| Query | 100,000 edges, us | 1,000,000 edges, us | Ratio |\n|---|--:|--:|--:|");
            for (String hop : List.of("out", "in")) {
                String script = "g.V(start).%1$s().%1$s().id()".formatted(hop);
                // The first round warms the compiler and the caches.
                measure(script, small, large);
                double[] medians = measure(script, small, large);
                System.out.printf(
                        Locale.ROOT,
                        "| `%s` | %.0f | %.0f | %.2f |%n",
                        script,
                        medians[0],
                        medians[1],
                        medians[1] / medians[0]);
            }
        }
        return 0;
    }

    private static double[] measure(String script, Graph small, Graph large) {
        Histogram onSmall = new Histogram(3);
        Histogram onLarge = new Histogram(3);
        for (int query = 0; query < QUERIES; query++) {
            onSmall.recordValue(small.time(script));
            onLarge.recordValue(large.time(script));
        }
        return new double[] {
            onSmall.getValueAtPercentile(50) / NANOS_PER_MICRO, onLarge.getValueAtPercentile(50) / NANOS_PER_MICRO
        };
    }

    /** A graph on disk in which every vertex has a partition of its own, and ten edges in each direction. */
    private static final class Graph implements AutoCloseable {
        private final Scratch folder = Scratch.create();
        private final Pentacosm server = Pentacosm.inFolder(folder.path()).start();
        private final int vertices;
        private final int[] strides;
        private final Cluster cluster;
        private final Client client;

        Graph(int edges) throws IOException {
            vertices = edges / DEGREE;
            strides =
                    new Random(edges).ints(1, vertices).distinct().limit(DEGREE).toArray();
            load(server.account()
                    .ensureDatabase("bench")
                    .createContainer("graph", ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.of("pk")), 2))));
            cluster = Cluster.build(server.endpoints().host())
                    .port(server.port(Api.GREMLIN))
                    .credentials("/dbs/bench/colls/graph", server.key())
                    .create();
            client = cluster.connect();
        }

        /** As items, the way that a bulk import through the NoSQL API writes them. */
        private void load(Container container) {
            for (int start = 0; start < vertices; start += VERTICES_PER_COMMIT) {
                int first = start;
                server.account().transact(Meter.exempt(), transaction -> {
                    for (int vertex = first; vertex < first + VERTICES_PER_COMMIT; vertex++) {
                        addVertexAndEdges(transaction.on(container), vertex);
                    }
                    return first;
                });
            }
        }

        private void addVertexAndEdges(ItemWriter items, int vertex) {
            String id = Items.id(vertex);
            items.create(
                    ItemKey.of(Key.of(id), Key.of(id)), Draft.of(new BsonDocument("label", new BsonString("person"))));
            for (int stride : strides) {
                BsonString sink = new BsonString(Items.id((vertex + stride) % vertices));
                BsonDocument edge = new BsonDocument("label", new BsonString("knows"))
                        .append("_isEdge", BsonBoolean.TRUE)
                        .append("_vertexId", new BsonString(id))
                        .append("_sink", sink)
                        .append("_sinkPartition", sink);
                items.create(ItemKey.of(Key.of(id), Key.of(id + "-" + stride)), Draft.of(edge));
            }
        }

        long time(String script) {
            Map<String, Object> bindings =
                    Map.of("start", Items.id(ThreadLocalRandom.current().nextInt(vertices)));
            long start = System.nanoTime();
            Items.expect(client.submit(script, bindings).all().join().size(), DEGREE * DEGREE);
            return System.nanoTime() - start;
        }

        @Override
        public void close() throws IOException {
            cluster.close();
            server.close();
            folder.close();
        }
    }
}

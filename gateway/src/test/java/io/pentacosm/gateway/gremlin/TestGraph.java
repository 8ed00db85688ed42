package io.pentacosm.gateway.gremlin;

import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.bson.BsonDocument;

/** A new graph in the shared server, and the Java driver's connections to it. */
public final class TestGraph implements AutoCloseable {
    static final String DATABASE = "graphs";

    private final Container container;
    private final List<Cluster> clusters = new ArrayList<>();
    private Client client;

    private TestGraph(ContainerSettings settings) {
        container = TestServer.shared()
                .account()
                .ensureDatabase(DATABASE)
                .createContainer(TestServer.uniqueName("graph"), settings);
    }

    /** Partitioned by {@code /pk}, with every path indexed. */
    static TestGraph create() {
        return create(settings("pk"));
    }

    static TestGraph create(ContainerSettings settings) {
        return new TestGraph(settings);
    }

    static ContainerSettings settings(String... partitionFields) {
        List<FieldPath> paths = Arrays.stream(partitionFields)
                .map(field -> field.equals("id") ? FieldPath.ID : FieldPath.of(field.split("/", -1)))
                .toList();
        return ContainerSettings.of(KeyLayout.hashed(paths, 2)).withIndex(IndexDefinition.automatic());
    }

    /** A driver with one connection and few threads, as tests make many. */
    public static Cluster.Builder driver(Endpoints server, String user) {
        return Cluster.build(server.host())
                .port(server.port(Api.GREMLIN))
                .credentials(user, server.key())
                .minConnectionPoolSize(1)
                .maxConnectionPoolSize(1)
                .maxInProcessPerConnection(64)
                .maxSimultaneousUsagePerConnection(64)
                .nioPoolSize(1)
                .workerPoolSize(2);
    }

    /** Closing a driver waits two seconds for its threads, which no test needs to see. */
    public static void closeInBackground(Cluster cluster) {
        Thread closing = new Thread(cluster::close, "closing-gremlin-driver");
        closing.setDaemon(true);
        closing.start();
    }

    Container container() {
        return container;
    }

    String user() {
        return "/dbs/" + DATABASE + "/colls/" + container.name();
    }

    Cluster cluster(UnaryOperator<Cluster.Builder> options) {
        Cluster cluster =
                options.apply(driver(TestServer.shared().endpoints(), user())).create();
        clusters.add(cluster);
        return cluster;
    }

    /** With the driver's defaults: GraphBinary. */
    Client client() {
        if (client == null) {
            client = cluster(options -> options).connect();
        }
        return client;
    }

    GraphTraversalSource g() {
        return traversal().with(DriverRemoteConnection.using(client()));
    }

    /** Writes an item as another API would. */
    void put(String id, BsonDocument body) {
        ItemKey key = container.addresses().keyOf(container.addresses().parseId(id), body);
        CoreException.await(container.write(key, new Meter(), items -> items.upsert(key, Draft.of(body))));
    }

    /** Deletes an item as another API would, which knows nothing of edges. */
    void delete(String id) {
        ItemKey key = item(id).key();
        CoreException.await(container.write(key, new Meter(), items -> items.delete(key, null)));
    }

    Item item(String id) {
        Selection byId = Selection.all().withIds(List.of(container.addresses().parseId(id)));
        return container.reader(new Meter()).select(byId).stream().findFirst().orElseThrow();
    }

    @Override
    public void close() {
        clusters.forEach(TestGraph::closeInBackground);
        container.drop();
    }
}

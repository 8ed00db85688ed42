package io.pentacosm.bench.client;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import io.pentacosm.bench.Items;
import io.pentacosm.bench.Target;
import io.pentacosm.gateway.server.Api;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** The Cosmos SDK in gateway mode, which is all that the peer has. */
final class NoSqlWorkloads implements Workloads {
    /** The peer needs minutes for some queries. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final CosmosClient client;
    private volatile CosmosContainer container;
    private final Target target;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    NoSqlWorkloads(Target target) {
        this.target = target;
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        client = new CosmosClientBuilder()
                .endpoint(target.endpoints().url(Api.NOSQL))
                .key(target.endpoints().key())

                // The peer advertises an https address even when it serves http.
                .endpointDiscoveryEnabled(false)
                .gatewayMode()
                .buildClient();
        client.createDatabase("bench");
        client.getDatabase("bench").createContainer("items", "/pk");
        container = client.getDatabase("bench").getContainer("items");
    }

    @Override
    public void insert(int item) {
        container.createItem(document(item), partition(item), new CosmosItemRequestOptions());
    }

    @Override
    public void clear() {
        container.delete();
        // Under the old name, the SDK would first send requests for the container that it knew.
        String name = container.getId() + "2";
        client.getDatabase("bench").createContainer(name, "/pk");
        container = client.getDatabase("bench").getContainer(name);
    }

    @Override
    public List<Workload> others(int stored) {
        return List.of(
                new Workload("read", item -> container.readItem(Items.id(item), partition(item), Map.class)),
                new Workload("update", this::update),
                new Workload(
                        "query",
                        target.isPeer(),
                        () -> {},
                        item -> Items.expect(
                                count(
                                        new SqlQuerySpec(
                                                "SELECT * FROM c WHERE c.f0 = @group",
                                                new SqlParameter("@group", Items.group(item))),
                                        Map.class),
                                Items.GROUP_SIZE)),
                new Workload(
                        "scan",
                        item -> Items.expect(
                                count(new SqlQuerySpec("SELECT VALUE MAX(c.f1) FROM c"), String.class), 1)));
    }

    @Override
    public void close() {
        client.close();
    }

    private void update(int item) {
        Map<String, Object> document = document(item);
        document.put("f1", Items.freshText());
        container.replaceItem(document, Items.id(item), partition(item), new CosmosItemRequestOptions());
    }

    private long count(SqlQuerySpec query, Class<?> rowType) {
        return target.isPeer()
                ? countWithoutPlan(query)
                : container.queryItems(query, new CosmosQueryRequestOptions(), rowType).stream()
                        .count();
    }

    /** The SDK asks for a query plan first, which the peer cannot give, so the peer gets the query alone. */
    private long countWithoutPlan(SqlQuerySpec query) {
        BsonArray parameters = new BsonArray();
        query.getParameters()
                .forEach(parameter -> parameters.add(new BsonDocument("name", new BsonString(parameter.getName()))
                        .append("value", new BsonString(parameter.getValue(String.class)))));
        HttpRequest request = HttpRequest.newBuilder(URI.create(
                        target.endpoints().url(Api.NOSQL) + "/dbs/bench/colls/" + container.getId() + "/docs"))
                .timeout(PATIENCE)
                .headers(
                        "Content-Type",
                        "application/query+json",
                        "x-ms-documentdb-isquery",
                        "true",
                        "x-ms-documentdb-query-enablecrosspartition",
                        "true")
                .POST(HttpRequest.BodyPublishers.ofString(
                        new BsonDocument("query", new BsonString(query.getQueryText()))
                                .append("parameters", parameters)
                                .toJson()))
                .build();
        return BsonDocument.parse(http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                        .join()
                        .body())
                .getArray("Documents")
                .size();
    }

    static Map<String, Object> document(int item) {
        Map<String, Object> document = Items.fields(item);
        document.put("id", Items.id(item));
        document.put("pk", Items.id(item));
        return document;
    }

    private static PartitionKey partition(int item) {
        return new PartitionKey(Items.id(item));
    }
}

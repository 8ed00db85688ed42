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
import java.util.List;
import java.util.Map;

/** The Cosmos SDK in gateway mode, which is all that the peer has. */
final class NoSqlWorkloads implements Workloads {
    private final CosmosClient client;
    private final CosmosContainer container;

    NoSqlWorkloads(Target target) {
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        client = new CosmosClientBuilder()
                .endpoint(target.endpoints().url(Api.NOSQL))
                .key(target.endpoints().key())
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
    public List<Workload> others(int stored) {
        return List.of(
                new Workload("read", item -> container.readItem(Items.id(item), partition(item), Map.class)),
                new Workload("update", this::update),
                new Workload(
                        "query",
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
        return container.queryItems(query, new CosmosQueryRequestOptions(), rowType).stream()
                .count();
    }

    private static Map<String, Object> document(int item) {
        Map<String, Object> document = Items.fields(item);
        document.put("id", Items.id(item));
        document.put("pk", Items.id(item));
        return document;
    }

    private static PartitionKey partition(int item) {
        return new PartitionKey(Items.id(item));
    }
}

package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static io.pentacosm.gateway.nosql.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.ConsistencyLevel;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.models.CosmosBatch;
import com.azure.cosmos.models.CosmosBulkOperations;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.CosmosPatchOperations;
import com.azure.cosmos.models.CosmosStoredProcedureProperties;
import com.azure.cosmos.models.CosmosStoredProcedureRequestOptions;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.Consistency;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Direct mode clients run their own quorum and session logic, so each level takes a different path through them. */
class SdkDirectModeTest {
    private static Pentacosm server;

    @BeforeAll
    static void start() {
        server = TestServer.builder()
                .settings(AccountSettings.defaults().withConsistency(Consistency.STRONG))
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void directModeWorksBeforeAndAfterASplit(ConsistencyLevel level) {
        try (CosmosClient client =
                Sdk.DIRECT.builder(server.endpoints()).consistencyLevel(level).buildClient()) {
            client.createDatabase(level.name());
            CosmosDatabase database = client.getDatabase(level.name());
            database.createContainer(Sdk.definition("/pk"), Sdk.throughputFor(1));
            CosmosContainer container = database.getContainer("items");
            container
                    .getScripts()
                    .createStoredProcedure(new CosmosStoredProcedureProperties(
                            "add", "function (item) { __.createDocument(__.getSelfLink(), item); }"));

            useEveryOperation(container, "before");
            int ranges = container.getFeedRanges().size() + 2;
            container.replaceThroughput(Sdk.throughputFor(ranges));
            useEveryOperation(container, "after");

            assertThat(container.getFeedRanges()).hasSize(ranges);
            assertThat(Sdk.query(container, "SELECT VALUE COUNT(1) FROM c", Integer.class))
                    .containsExactly(8);
            boolean quorum = level == ConsistencyLevel.STRONG || level == ConsistencyLevel.BOUNDED_STALENESS;
            assertThat(container
                            .readItem("point", new PartitionKey("after"), ObjectNode.class)
                            .getRequestCharge())
                    .isEqualTo(quorum ? 2 : 1);
        }
    }

    @Test
    void aClientWithOnlyAnEndpointAndAKeyUsesDirectMode() {
        CosmosDatabase database = Sdk.GATEWAY.newDatabase();
        database.createContainer("items", "/pk");
        database.getContainer("items").createItem(item("a", "p"));
        Endpoints endpoints = TestServer.shared().endpoints().withTls();

        try (CosmosClient client = new CosmosClientBuilder()
                .endpoint(endpoints.url(Api.NOSQL))
                .key(endpoints.key())
                .buildClient()) {
            CosmosContainer container = client.getDatabase(database.getId()).getContainer("items");
            assertThat(container
                            .readItem("a", new PartitionKey("p"), ObjectNode.class)
                            .getDiagnostics()
                            .toString())
                    .contains("rntbd://");
        }
    }

    private static void useEveryOperation(CosmosContainer container, String partition) {
        PartitionKey key = new PartitionKey(partition);
        assertFails(404, () -> container.readItem("point", key, ObjectNode.class));
        container.createItem(item("point", partition));
        container.patchItem("point", key, CosmosPatchOperations.create().set("/n", 1), ObjectNode.class);
        assertThat(container
                        .readItem("point", key, ObjectNode.class)
                        .getItem()
                        .get("n")
                        .intValue())
                .isEqualTo(1);

        CosmosBatch batch = CosmosBatch.createCosmosBatch(key);
        batch.createItemOperation(item("batch", partition));
        container.executeCosmosBatch(batch);
        container.executeBulkOperations(
                List.of(CosmosBulkOperations.getCreateItemOperation(item("bulk", partition), key)));
        container
                .getScripts()
                .getStoredProcedure("add")
                .execute(
                        List.of(item("script", partition)),
                        new CosmosStoredProcedureRequestOptions().setPartitionKey(key));

        String sql = "SELECT VALUE c.id FROM c WHERE STARTSWITH(c.pk, '" + partition + "') ORDER BY c.id";
        assertThat(Sdk.query(container, sql, String.class)).containsExactly("batch", "bulk", "point", "script");
        var feed = CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(FeedRange.forLogicalPartition(key));
        assertThat(container.queryChangeFeed(feed, ObjectNode.class))
                .extracting(change -> change.get("id").textValue())
                .containsExactly("point", "batch", "bulk", "script");
    }

    private static ObjectNode item(String id, String partition) {
        return json("{id: '%s', pk: '%s'}".formatted(id, partition));
    }
}

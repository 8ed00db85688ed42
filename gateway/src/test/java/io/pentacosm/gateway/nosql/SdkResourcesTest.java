package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static io.pentacosm.gateway.nosql.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncUser;
import com.azure.cosmos.CosmosBridgeInternal;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.models.CompositePath;
import com.azure.cosmos.models.CompositePathSortOrder;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosContainerRequestOptions;
import com.azure.cosmos.models.CosmosPermissionProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.CosmosUserProperties;
import com.azure.cosmos.models.ExcludedPath;
import com.azure.cosmos.models.IncludedPath;
import com.azure.cosmos.models.IndexingPolicy;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PermissionMode;
import com.azure.cosmos.models.ThroughputProperties;
import com.azure.cosmos.models.UniqueKey;
import com.azure.cosmos.models.UniqueKeyPolicy;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pentacosm.gateway.support.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

@InEachMode
class SdkResourcesTest {
    private final Sdk sdk;

    SdkResourcesTest(Sdk sdk) {
        this.sdk = sdk;
    }

    @Test
    void databasesAndContainersAreListedQueriedAndDropped() {
        CosmosDatabase database = sdk.newDatabase();
        assertThat(sdk.client().createDatabaseIfNotExists(database.getId()).getStatusCode())
                .isEqualTo(200);
        assertThat(sdk.client().queryDatabases("SELECT * FROM r WHERE r.id = '" + database.getId() + "'", null))
                .hasSize(1);
        assertThat(database.createContainerIfNotExists("a", "/pk").getStatusCode())
                .isEqualTo(201);
        database.createContainer("b", "/pk");
        assertFails(409, () -> database.createContainer("b", "/pk"));

        database.getContainer("a").delete();
        assertThat(database.readAllContainers())
                .extracting(CosmosContainerProperties::getId)
                .containsExactly("b");
        assertThat(database.queryContainers("SELECT * FROM r WHERE r.id = 'a'")).isEmpty();
        database.delete();
        assertFails(404, database::read);
    }

    @Test
    void aDefinitionBindsItsItemsAndCanBeReplaced() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk")
                .setUniqueKeyPolicy(new UniqueKeyPolicy().setUniqueKeys(List.of(new UniqueKey(List.of("/email"))))));
        container.createItem(json("{id: '1', pk: 'p', email: 'x'}"));
        container.createItem(json("{id: '2', pk: 'q', email: 'x'}"));
        assertFails(409, () -> container.createItem(json("{id: '3', pk: 'p', email: 'x'}")));

        List<CompositePath> composite = List.of(
                new CompositePath().setPath("/a"),
                new CompositePath().setPath("/b").setOrder(CompositePathSortOrder.DESCENDING));
        container.replace(container
                .read()
                .getProperties()
                .setDefaultTimeToLiveInSeconds(3600)
                .setIndexingPolicy(new IndexingPolicy()
                        .setIncludedPaths(List.of(new IncludedPath("/a/?")))
                        .setExcludedPaths(List.of(new ExcludedPath("/*")))
                        .setCompositeIndexes(List.of(composite))));

        var read = container.read(new CosmosContainerRequestOptions().setQuotaInfoEnabled(true));
        assertThat(read.getCurrentResourceQuotaUsage()).contains("documentsCount=2;");
        assertThat(read.getProperties().getDefaultTimeToLiveInSeconds()).isEqualTo(3600);
        assertThat(read.getProperties()
                        .getIndexingPolicy()
                        .getCompositeIndexes()
                        .get(0))
                .extracting(CompositePath::getOrder)
                .containsExactly(CompositePathSortOrder.ASCENDING, CompositePathSortOrder.DESCENDING);
        assertThat(Sdk.query(container, "SELECT VALUE c.id FROM c WHERE c.email = 'x'", String.class))
                .hasSize(2);
    }

    @Test
    void throughputIsReadAndReplaced() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk"), 1);
        container.replaceThroughput(ThroughputProperties.createManualThroughput(500));
        assertThat(container.readThroughput().getProperties().getManualThroughput())
                .isEqualTo(500);
        assertThat(container.readThroughput().getMinThroughput()).isEqualTo(400);

        String name = TestServer.uniqueName("shared");
        sdk.client().createDatabase(name, ThroughputProperties.createAutoscaledThroughput(4000));
        CosmosDatabase database = sdk.client().getDatabase(name);
        database.replaceThroughput(ThroughputProperties.createAutoscaledThroughput(6000));
        assertThat(database.readThroughput().getProperties().getAutoscaleMaxThroughput())
                .isEqualTo(6000);
        database.createContainer("sharing", "/pk");
        assertFails(400, () -> database.getContainer("sharing").readThroughput());
    }

    @Test
    void aResourceTokenReachesOnlyItsPartitionUntilItsUserIsDeleted() {
        CosmosDatabase database = sdk.newDatabase();
        database.createContainer("items", "/pk");
        database.getContainer("items").createItem(json("{id: 'theirs', pk: 'other'}"));
        database.createUser(new CosmosUserProperties().setId("ann"));
        // Only the asynchronous API has permissions.
        CosmosAsyncUser user = CosmosBridgeInternal.getCosmosAsyncContainer(database.getContainer("items"))
                .getDatabase()
                .getUser("ann");
        PartitionKey own = new PartitionKey("ann");
        user.createPermission(
                        new CosmosPermissionProperties()
                                .setId("own")
                                .setContainerName("items")
                                .setPermissionMode(PermissionMode.ALL)
                                .setResourcePartitionKey(own),
                        null)
                .block();
        assertThat(database.readAllUsers())
                .extracting(CosmosUserProperties::getId)
                .containsExactly("ann");
        String token =
                user.getPermission("own").read(null).block().getProperties().getToken();

        try (CosmosClient limited = sdk.builder(TestServer.shared().endpoints())
                .resourceToken(token)
                .buildClient()) {
            CosmosContainer items = limited.getDatabase(database.getId()).getContainer("items");
            items.createItem(json("{id: 'mine', pk: 'ann'}"));
            var inOwn = new CosmosQueryRequestOptions().setPartitionKey(own);
            assertThat(items.queryItems("SELECT VALUE c.id FROM c", inOwn, String.class))
                    .containsExactly("mine");
            assertFails(403, () -> items.readItem("theirs", new PartitionKey("other"), ObjectNode.class));
            assertFails(403, () -> Sdk.ids(items));

            user.delete().block();
            assertFails(401, () -> items.readItem("mine", own, ObjectNode.class));
        }
    }
}

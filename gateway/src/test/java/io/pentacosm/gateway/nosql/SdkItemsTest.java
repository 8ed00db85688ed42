package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static io.pentacosm.gateway.nosql.Sdk.json;
import static io.pentacosm.gateway.nosql.Sdk.withoutSystemFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.ReadConsistencyStrategy;
import com.azure.cosmos.models.CosmosItemIdentity;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosItemResponse;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@InEachMode
class SdkItemsTest {
    private static final PartitionKey P = new PartitionKey("p");

    private final Sdk sdk;

    SdkItemsTest(Sdk sdk) {
        this.sdk = sdk;
    }

    @Test
    void anItemIsCreatedReadReplacedUpsertedAndDeleted() {
        CosmosContainer container = sdk.newContainer();
        ObjectNode item = json("{pk: 'p', id: 'a', n: 1, nested: {list: [1.5, null, 'é']}}");

        CosmosItemResponse<ObjectNode> created = container.createItem(item);
        assertThat(created.getStatusCode()).isEqualTo(201);
        assertThat(created.getRequestCharge()).isGreaterThan(5);
        assertThat(created.getSessionToken()).matches("\\d+:-1#\\d+");
        assertFails(409, () -> container.createItem(item));

        CosmosItemResponse<ObjectNode> read = container.readItem("a", P, ObjectNode.class);
        assertThat(withoutSystemFields(read.getItem())).hasToString(item.toString());
        assertThat(read.getItem().get("_etag").textValue()).isEqualTo(created.getETag());
        assertThat(read.getRequestCharge()).isEqualTo(1);

        ObjectNode replaced =
                container.replaceItem(item.put("n", 2), "a", P, null).getItem();
        assertThat(replaced.get("n").intValue()).isEqualTo(2);
        assertThat(replaced.get("_rid")).isEqualTo(read.getItem().get("_rid"));
        assertThat(container.upsertItem(item).getStatusCode()).isEqualTo(200);
        assertThat(container.deleteItem("a", P, null).getStatusCode()).isEqualTo(204);
        assertFails(404, () -> container.readItem("a", P, ObjectNode.class));
        assertThat(container.upsertItem(item).getStatusCode()).isEqualTo(201);
    }

    @Test
    void aReadStrategyMayBeStrongerThanTheAccountsLevel() {
        CosmosContainer container = sdk.newContainer();
        container.createItem(json("{id: 'a', pk: 'p'}"));
        var latest =
                new CosmosItemRequestOptions().setReadConsistencyStrategy(ReadConsistencyStrategy.LATEST_COMMITTED);

        assertThat(container.readItem("a", P, latest, ObjectNode.class).getStatusCode())
                .isEqualTo(200);
    }

    @Test
    void etagsGuardWritesAndSpareReads() {
        CosmosContainer container = sdk.newContainer();
        ObjectNode item = json("{id: 'a', pk: 'p'}");
        var first = new CosmosItemRequestOptions()
                .setIfMatchETag(container.createItem(item).getETag());
        String second = container.replaceItem(item, "a", P, first).getETag();

        assertFails(412, () -> container.replaceItem(item, "a", P, first));
        assertFails(412, () -> container.upsertItem(item, first));
        assertFails(412, () -> container.deleteItem("a", P, first));
        var cached = new CosmosItemRequestOptions().setIfNoneMatchETag(second);
        assertThat(container.readItem("a", P, cached, ObjectNode.class).getStatusCode())
                .isEqualTo(304);
    }

    @Test
    void anIdIsUniqueOnlyInItsPartitionAndMissingIsNotNull() {
        CosmosContainer container = sdk.newContainer();
        container.createItem(json("{id: 'a', which: 'missing'}"));
        container.createItem(json("{id: 'a', pk: null, which: 'null'}"), new PartitionKey(null), null);
        container.createItem(json("{id: 'a', pk: 1, which: 'number'}"));
        container.createItem(json("{id: 'a', pk: '1', which: 'text'}"));

        assertThat(List.of(PartitionKey.NONE, new PartitionKey(null), new PartitionKey(1.0), new PartitionKey("1")))
                .map(key -> container
                        .readItem("a", key, ObjectNode.class)
                        .getItem()
                        .get("which")
                        .textValue())
                .containsExactly("missing", "null", "number", "text");
    }

    @Test
    void awkwardIdsAndNamesSurviveThePathAndTheSignature() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/id").setId("Orders é+1"));
        for (String id : List.of("a b", "a+b", "a%20b", "100%", "日本語", "😀", "it's;x=\"1\"&")) {
            container.createItem(Sdk.JSON.createObjectNode().put("id", id));
            assertThat(container
                            .readItem(id, new PartitionKey(id), ObjectNode.class)
                            .getItem()
                            .get("id")
                            .textValue())
                    .isEqualTo(id);
        }
    }

    @Test
    void aFilteredScanComesInPagesAcrossRanges() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk"), 3);
        IntStream.range(0, 20)
                .forEach(n -> container.createItem(json("{id: 'i%d', pk: 'p%d', n: %d}".formatted(n, n, n))));

        List<Integer> found = new ArrayList<>();
        String sql = "SELECT VALUE c.n FROM c WHERE c.n >= 5 AND c.id != 'i7'";
        for (FeedResponse<Integer> page :
                container.queryItems(sql, null, Integer.class).iterableByPage(2)) {
            assertThat(page.getResults()).hasSizeLessThanOrEqualTo(2);
            found.addAll(page.getResults());
        }
        assertThat(found).containsExactlyInAnyOrder(5, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19);
    }

    @Test
    void readManyFindsItemsInTheRangesThatTheClientHashesThemTo() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk"), 3);
        List<CosmosItemIdentity> wanted = new ArrayList<>(List.of(new CosmosItemIdentity(P, "absent")));
        for (int n = 0; n < 12; n++) {
            container.createItem(json("{id: 'i%d', pk: 'p%d'}".formatted(n, n)));
            wanted.add(new CosmosItemIdentity(new PartitionKey("p" + n), "i" + n));
        }
        assertThat(container.readMany(wanted, ObjectNode.class).getResults()).hasSize(12);
    }

    @Test
    void aPrefixOfAHierarchicalKeyScopesAQuery() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/tenant", "/user"), 2);
        container.createItem(json("{id: '1', tenant: 't', user: 'u'}"));
        container.createItem(json("{id: '2', tenant: 't', user: 'v'}"));
        container.createItem(json("{id: '3', tenant: 'other', user: 'u'}"));

        var tenant = new CosmosQueryRequestOptions()
                .setPartitionKey(new PartitionKeyBuilder().add("t").build());
        assertThat(container.queryItems("SELECT VALUE c.id FROM c", tenant, String.class))
                .containsExactlyInAnyOrder("1", "2");
        PartitionKey whole = new PartitionKeyBuilder().add("t").add("v").build();
        assertThat(container.readItem("2", whole, ObjectNode.class).getStatusCode())
                .isEqualTo(200);
    }

    @Test
    void anItemPastTwoMegabytesIsRefusedAndTheClientGoesOn() {
        CosmosContainer container = sdk.newContainer();
        assertFails(413, () -> container.createItem(json("{id: 'a', pk: 'p'}").put("text", "x".repeat(3 << 20))));
        container.createItem(json("{id: 'b', pk: 'p'}").put("text", "x".repeat(2_000_000)));
        assertThat(Sdk.ids(container)).containsExactly("b");
    }

    @Test
    void aClientFollowsAContainerThatIsDroppedAndMadeAgain() {
        CosmosDatabase database = sdk.newDatabase();
        database.createContainer("items", "/pk");
        CosmosContainer container = database.getContainer("items");
        container.createItem(json("{id: 'old', pk: 'p'}"));

        Sdk.GATEWAY.client().getDatabase(database.getId()).getContainer("items").delete();
        Sdk.GATEWAY.client().getDatabase(database.getId()).createContainer("items", "/pk");

        assertFails(404, () -> container.readItem("old", P, ObjectNode.class));
        container.createItem(json("{id: 'new', pk: 'p'}"));
        assertThat(Sdk.ids(container)).containsExactly("new");
    }
}

package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static io.pentacosm.gateway.nosql.Sdk.json;
import static io.pentacosm.gateway.nosql.Sdk.withoutSystemFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosBatch;
import com.azure.cosmos.models.CosmosBatchOperationResult;
import com.azure.cosmos.models.CosmosBatchResponse;
import com.azure.cosmos.models.CosmosBulkOperations;
import com.azure.cosmos.models.CosmosItemOperation;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosPatchItemRequestOptions;
import com.azure.cosmos.models.CosmosPatchOperations;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@InEachMode
class SdkBatchesTest {
    private static final PartitionKey P = new PartitionKey("p");

    private final Sdk sdk;

    SdkBatchesTest(Sdk sdk) {
        this.sdk = sdk;
    }

    @Test
    void aPatchAppliesEveryKindOfOperationIfItsConditionHolds() {
        CosmosContainer container = sdk.newContainer();
        container.createItem(json("{id: 'a', pk: 'p', n: 1, tags: ['x'], old: true, name: 'n', gone: 0}"));
        CosmosPatchOperations patch = CosmosPatchOperations.create()
                .add("/tags/-", "y")
                .set("/color", "red")
                .replace("/name", "m")
                .remove("/gone")
                .increment("/n", 2)
                .move("/old", "/new");
        var whileOne = new CosmosPatchItemRequestOptions().setFilterPredicate("FROM c WHERE c.n = 1");

        assertThat(withoutSystemFields(container
                        .patchItem("a", P, patch, whileOne, ObjectNode.class)
                        .getItem()))
                .isEqualTo(json("{id: 'a', pk: 'p', n: 3, tags: ['x', 'y'], name: 'm', color: 'red', new: true}"));
        assertFails(412, () -> container.patchItem("a", P, patch, whileOne, ObjectNode.class));
    }

    @Test
    void concurrentIncrementsAllCount() {
        CosmosContainer container = sdk.newContainer();
        container.createItem(json("{id: 'a', pk: 'p'}"));
        IntStream.range(0, 40)
                .parallel()
                .forEach(n -> container.patchItem(
                        "a", P, CosmosPatchOperations.create().increment("/n", 1), ObjectNode.class));
        assertThat(container
                        .readItem("a", P, ObjectNode.class)
                        .getItem()
                        .get("n")
                        .intValue())
                .isEqualTo(40);
    }

    @Test
    void aBatchSeesItsOwnWrites() {
        CosmosContainer container = sdk.newContainer();
        CosmosBatch batch = CosmosBatch.createCosmosBatch(P);
        batch.createItemOperation(json("{id: 'a', pk: 'p', n: 1}"));
        batch.upsertItemOperation(json("{id: 'b', pk: 'p'}"));
        batch.replaceItemOperation("a", json("{id: 'a', pk: 'p', n: 2}"));
        batch.patchItemOperation("a", CosmosPatchOperations.create().increment("/n", 1));
        batch.deleteItemOperation("b");
        batch.readItemOperation("a");

        List<CosmosBatchOperationResult> results =
                container.executeCosmosBatch(batch).getResults();
        assertThat(results)
                .extracting(CosmosBatchOperationResult::getStatusCode)
                .containsExactly(201, 201, 200, 200, 204, 200);
        assertThat(results.get(5).getItem(ObjectNode.class))
                .isEqualTo(container.readItem("a", P, ObjectNode.class).getItem());
        assertThat(Sdk.query(container, "SELECT VALUE c.n FROM c", Integer.class))
                .containsExactly(3);
    }

    @Test
    void aBatchWithOneBadOperationChangesNothing() {
        CosmosContainer container = sdk.newContainer();
        CosmosBatch batch = CosmosBatch.createCosmosBatch(P);
        batch.createItemOperation(json("{id: 'a', pk: 'p'}"));
        batch.createItemOperation(json("{id: 'a', pk: 'p'}"));
        batch.createItemOperation(json("{id: 'b', pk: 'p'}"));

        CosmosBatchResponse response = container.executeCosmosBatch(batch);
        assertThat(response.getStatusCode()).isEqualTo(409);
        assertThat(response.getResults())
                .extracting(CosmosBatchOperationResult::getStatusCode)
                .containsExactly(424, 409, 424);
        assertThat(Sdk.ids(container)).isEmpty();
    }

    @Test
    void bulkOperationsSucceedAndFailOneByOne() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk"), 3);
        List<CosmosItemOperation> operations =
                new ArrayList<>(List.of(CosmosBulkOperations.getDeleteItemOperation("absent", P)));
        for (int n = 0; n < 250; n++) {
            operations.add(CosmosBulkOperations.getCreateItemOperation(
                    json("{id: 'i%d', pk: %d}".formatted(n, n)), new PartitionKey(n)));
        }
        assertThat(container.executeBulkOperations(operations))
                .extracting(result -> result.getResponse().getStatusCode())
                .hasSize(251)
                .filteredOn(status -> status != 201)
                .containsExactly(404);
        assertThat(Sdk.ids(container)).hasSize(250);
    }

    @Test
    void aWholePartitionIsDeleted() {
        CosmosContainer container = sdk.newContainer();
        container.createItem(json("{id: 'kept', pk: 'q'}"));
        container.executeBulkOperations(IntStream.range(0, 150)
                .mapToObj(
                        n -> CosmosBulkOperations.getCreateItemOperation(json("{id: 'i%d', pk: 'p'}".formatted(n)), P))
                .toList());
        assertThat(Sdk.ids(container)).hasSize(151);

        container.deleteAllItemsByPartitionKey(P, new CosmosItemRequestOptions());
        assertThat(Sdk.ids(container)).containsExactly("kept");
    }
}

package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.azure.cosmos.ChangeFeedProcessor;
import com.azure.cosmos.ChangeFeedProcessorBuilder;
import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncDatabase;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.models.ChangeFeedOperationType;
import com.azure.cosmos.models.ChangeFeedProcessorItem;
import com.azure.cosmos.models.ChangeFeedProcessorOptions;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import io.pentacosm.gateway.support.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@InEachMode
class SdkChangeFeedTest {
    private static final PartitionKey P = new PartitionKey("p");

    private record Drained<T>(List<T> rows, String continuation) {
        CosmosChangeFeedRequestOptions resumed() {
            return CosmosChangeFeedRequestOptions.createForProcessingFromContinuation(continuation);
        }
    }

    private final Sdk sdk;

    SdkChangeFeedTest(Sdk sdk) {
        this.sdk = sdk;
    }

    @Test
    void theLatestVersionsComeInTheOrderOfTheirLastWrites() {
        CosmosContainer container = sdk.newContainer();
        List.of("a", "b", "c", "a").forEach(id -> container.upsertItem(json("{id: '%s', pk: 'p'}".formatted(id))));
        container.createItem(json("{id: 'elsewhere', pk: 'q'}"));
        container.deleteItem("c", P, null);

        FeedRange partition = FeedRange.forLogicalPartition(P);
        var all = CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(partition);
        assertThat(ids(drain(container, all, JsonNode.class))).containsExactly("b", "a");
        var recent = CosmosChangeFeedRequestOptions.createForProcessingFromPointInTime(
                Instant.now().minusSeconds(3600), partition);
        assertThat(ids(drain(container, recent, JsonNode.class))).containsExactly("b", "a");
        var future = CosmosChangeFeedRequestOptions.createForProcessingFromPointInTime(
                Instant.now().plusSeconds(3600), partition);
        assertThat(ids(drain(container, future, JsonNode.class))).isEmpty();
    }

    @Test
    void aContinuationOutlivesASplit() {
        CosmosContainer container = sdk.newContainer(Sdk.definition("/pk"), 1);
        write(container, "before");
        var now = drain(
                container,
                CosmosChangeFeedRequestOptions.createForProcessingFromNow(FeedRange.forFullRange()),
                JsonNode.class);
        assertThat(now.rows()).isEmpty();

        container.replaceThroughput(Sdk.throughputFor(3));
        Set<String> after = write(container, "after");
        assertThat(ids(drain(container, now.resumed(), JsonNode.class))).containsExactlyInAnyOrderElementsOf(after);
    }

    @Test
    void allVersionsIncludeDeletes() {
        CosmosContainer container = sdk.newContainer();
        var options = CosmosChangeFeedRequestOptions.createForProcessingFromNow(FeedRange.forFullRange())
                .allVersionsAndDeletes();
        var now = drain(container, options, ChangeFeedProcessorItem.class);
        container.createItem(json("{id: 'a', pk: 'p', n: 1}"));
        container.upsertItem(json("{id: 'a', pk: 'p', n: 2}"));
        container.deleteItem("a", P, null);

        assertThat(drain(container, now.resumed(), ChangeFeedProcessorItem.class)
                        .rows())
                .extracting(
                        change -> change.getChangeFeedMetaData().getOperationType(),
                        change -> change.getCurrent().path("n").asInt(),
                        change -> change.getPrevious() == null
                                ? 0
                                : change.getPrevious().path("n").asInt())
                .containsExactly(
                        tuple(ChangeFeedOperationType.CREATE, 1, 0),
                        tuple(ChangeFeedOperationType.REPLACE, 2, 1),
                        tuple(ChangeFeedOperationType.DELETE, 0, 2));
    }

    @Test
    void theProcessorSplitsItsLeaseAndMissesNothing() throws InterruptedException {
        CosmosDatabase database = sdk.newDatabase();
        database.createContainer(Sdk.definition("/pk"), Sdk.throughputFor(1));
        database.createContainer("leases", "/id");
        CosmosContainer container = database.getContainer("items");
        BlockingQueue<String> delivered = new LinkedBlockingQueue<>();

        try (CosmosAsyncClient client =
                sdk.builder(TestServer.shared().endpoints()).buildAsyncClient()) {
            ChangeFeedProcessor processor = processor(client.getDatabase(database.getId()), delivered);
            processor.start().block();
            try {
                awaitAll(write(container, "before"), delivered);
                container.replaceThroughput(Sdk.throughputFor(2));
                awaitAll(write(container, "after"), delivered);
            } finally {
                processor.stop().block();
            }
        }
        String tokens = "SELECT VALUE c.LeaseToken FROM c WHERE IS_DEFINED(c.LeaseToken)";
        assertThat(Sdk.query(database.getContainer("leases"), tokens, String.class))
                .hasSizeGreaterThanOrEqualTo(2);
    }

    private static ChangeFeedProcessor processor(CosmosAsyncDatabase database, BlockingQueue<String> delivered) {
        return new ChangeFeedProcessorBuilder()
                .hostName("host")
                .feedContainer(database.getContainer("items"))
                .leaseContainer(database.getContainer("leases"))
                .options(new ChangeFeedProcessorOptions()
                        .setStartFromBeginning(true)
                        .setFeedPollDelay(Duration.ofMillis(50))
                        .setLeaseAcquireInterval(Duration.ofMillis(200)))
                .handleLatestVersionChanges(changes -> changes.forEach(
                        change -> delivered.add(change.getCurrent().get("id").textValue())))
                .buildChangeFeedProcessor();
    }

    private static void awaitAll(Set<String> ids, BlockingQueue<String> delivered) throws InterruptedException {
        Set<String> waiting = new HashSet<>(ids);
        while (!waiting.isEmpty()) {
            String id = delivered.poll(1, TimeUnit.MINUTES);
            assertThat(id).as("a change, while %s are outstanding", waiting).isNotNull();
            waiting.remove(id);
        }
    }

    private static Set<String> write(CosmosContainer container, String prefix) {
        List<String> ids = IntStream.range(0, 12).mapToObj(n -> prefix + n).toList();
        ids.forEach(id -> container.createItem(json("{id: '%s', pk: '%s'}".formatted(id, id))));
        return Set.copyOf(ids);
    }

    private static <T> Drained<T> drain(
            CosmosContainer container, CosmosChangeFeedRequestOptions options, Class<T> type) {
        List<T> rows = new ArrayList<>();
        String continuation = null;
        for (FeedResponse<T> page :
                container.queryChangeFeed(options.setMaxItemCount(2), type).iterableByPage()) {
            rows.addAll(page.getResults());
            continuation = page.getContinuationToken();
        }
        return new Drained<>(rows, continuation);
    }

    private static List<String> ids(Drained<JsonNode> drained) {
        return drained.rows().stream().map(row -> row.get("id").textValue()).toList();
    }
}

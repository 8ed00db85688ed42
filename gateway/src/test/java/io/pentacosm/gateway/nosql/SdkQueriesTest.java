package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.azure.cosmos.util.CosmosPagedIterable;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SDK asks for a plan, queries each of three ranges and merges their answers. */
@InEachMode
record SdkQueriesTest(Sdk sdk) {
    private static final Map<Sdk, CosmosContainer> CONTAINERS = new ConcurrentHashMap<>();

    /** The SDK turns some integers into doubles as it merges. */
    private static final Comparator<JsonNode> BY_VALUE = (left, right) -> left.isNumber() && right.isNumber()
            ? Double.compare(left.asDouble(), right.asDouble())
            : left.equals(right) ? 0 : 1;

    private static JsonNode read(String part) {
        try {
            return Sdk.JSON
                    .readTree(Resources.getResource("nosql/queries.json").openStream())
                    .get(part);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> cases() {
        return read("cases")
                .valueStream()
                .filter(test -> !test.path("notFor").has("java"))
                .toList();
    }

    private CosmosContainer container() {
        return CONTAINERS.computeIfAbsent(sdk, mode -> filled(mode.newContainer(Sdk.definition("/pk"), 3)));
    }

    private static CosmosContainer filled(CosmosContainer container) {
        read("items").forEach(container::createItem);
        return container;
    }

    private CosmosPagedIterable<Object> query(JsonNode test) {
        List<SqlParameter> parameters = new ArrayList<>();
        test.path("parameters")
                .forEach(parameter ->
                        parameters.add(new SqlParameter(parameter.get("name").asText(), parameter.get("value"))));
        return container()
                .queryItems(
                        new SqlQuerySpec(test.get("query").asText(), parameters),
                        new CosmosQueryRequestOptions(),
                        Object.class);
    }

    private static void assertResults(JsonNode test, List<Object> results) {
        var actual = assertThat(Lists.transform(results, Sdk.JSON::<JsonNode>valueToTree))
                .as(test.get("query").asText())
                .usingElementComparator((left, right) -> left.equals(BY_VALUE, right) ? 0 : 1);
        if (test.has("expect")) {
            actual.containsExactlyElementsOf(test.get("expect"));
        } else {
            actual.containsExactlyInAnyOrderElementsOf(test.get("expectAnyOrder"));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void mergesTheRanges(JsonNode test) {
        assertResults(
                test,
                query(test)
                        .streamByPage(2)
                        .flatMap(page -> page.getResults().stream())
                        .toList());
    }

    static List<JsonNode> resumableCases() {
        return cases().stream()
                .filter(test -> !test.path("notFor").has("java-resume"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("resumableCases")
    void resumesAfterEveryPage(JsonNode test) {
        List<Object> results = new ArrayList<>();
        String continuation = null;
        do {
            Iterator<FeedResponse<Object>> pages =
                    query(test).iterableByPage(continuation, 2).iterator();
            if (!pages.hasNext()) {
                break;
            }
            FeedResponse<Object> page = pages.next();
            results.addAll(page.getResults());
            continuation = page.getContinuationToken();
        } while (continuation != null);

        assertResults(test, results);
    }

    @Test
    void composesAggregatesOnlyWithinAPartition() {
        String sql = "SELECT VALUE COUNT(1) * 10 FROM c";
        CosmosQueryRequestOptions inPartition = new CosmosQueryRequestOptions().setPartitionKey(new PartitionKey("p0"));

        assertThat(container().queryItems(sql, inPartition, Integer.class).stream())
                .containsExactly(20);
        assertFails(400, () -> Sdk.query(container(), sql, Integer.class));
    }

    @Test
    void followsAPrefixOfAHierarchicalKey() {
        CosmosContainer container = filled(sdk.newContainer(Sdk.definition("/team", "/pk"), 3));
        CosmosQueryRequestOptions blue = new CosmosQueryRequestOptions()
                .setPartitionKey(new PartitionKeyBuilder().add("blue").build());

        assertThat(Sdk.query(
                        container,
                        "SELECT VALUE c.n FROM c WHERE c.team IN ('red', 'blue') AND c.n < 5 ORDER BY c.n",
                        Integer.class))
                .containsExactly(0, 1, 3, 4);
        assertThat(Sdk.query(container, "SELECT VALUE c.n FROM c WHERE c.team = 'red' AND c.pk = 'p3'", Integer.class))
                .containsExactly(3);
        assertThat(container.queryItems("SELECT VALUE SUM(c.n) FROM c", blue, Double.class).stream())
                .containsExactly(22.0);
    }

    @Test
    void reportsMetrics() {
        CosmosQueryRequestOptions options =
                new CosmosQueryRequestOptions().setQueryMetricsEnabled(true).setIndexMetricsEnabled(true);

        FeedResponse<Object> page = container()
                .queryItems("SELECT * FROM c WHERE c.n = 3", options, Object.class)
                .iterableByPage()
                .iterator()
                .next();

        assertThat(page.getRequestCharge()).isPositive();
        assertThat(page.getCosmosDiagnostics().toString()).contains("retrievedDocumentCount");
        assertThat(page.getResponseHeaders().get("x-ms-cosmos-index-utilization"))
                .isNotEmpty();
    }

    @Test
    void givesThePositionOfASyntaxError() {
        assertThatThrownBy(() -> Sdk.query(container(), "SELECT * FORM c", Object.class))
                .hasMessageContaining("SC1001")
                .hasMessageContaining("FORM");
    }
}

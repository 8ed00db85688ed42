package io.pentacosm.gateway.nosql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.DirectConnectionConfig;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKeyDefinition;
import com.azure.cosmos.models.PartitionKeyDefinitionVersion;
import com.azure.cosmos.models.PartitionKind;
import com.azure.cosmos.models.ThroughputProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The Cosmos Java SDK in each of its connection modes, connected to the shared server on first use. */
public enum Sdk {
    GATEWAY,
    /** The default. */
    DIRECT;

    /** Reads JSON with single quotes and bare names too, which is easier on the eye in a Java string. */
    public static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private static final List<String> SYSTEM_FIELDS = List.of("_rid", "_self", "_etag", "_attachments", "_ts");
    private static final int UNITS_PER_RANGE = 10_000;

    static {
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        System.setProperty("COSMOS.EMULATOR_SERVER_CERTIFICATE_VALIDATION_DISABLED", "true");
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<CosmosClient> client =
            Suppliers.memoize(() -> builder(TestServer.shared().endpoints()).buildClient());

    public CosmosClientBuilder builder(Endpoints endpoints) {
        CosmosClientBuilder builder = new CosmosClientBuilder()
                .endpoint(endpoints.url(Api.NOSQL))
                .key(endpoints.key())
                .contentResponseOnWriteEnabled(true);
        return this == GATEWAY ? builder.gatewayMode() : builder.directMode(patient());
    }

    /** The default of 5 seconds is too short for a busy build machine. */
    private static DirectConnectionConfig patient() {
        return DirectConnectionConfig.getDefaultConfig().setNetworkRequestTimeout(Duration.ofSeconds(10));
    }

    /** Shared by all tests: never close it. */
    public CosmosClient client() {
        return client.get();
    }

    public CosmosDatabase newDatabase() {
        String name = TestServer.uniqueName("nosql");
        client().createDatabase(name);
        return client().getDatabase(name);
    }

    /** A container keyed by {@code /pk}. */
    public CosmosContainer newContainer() {
        return newContainer(definition("/pk"));
    }

    public CosmosContainer newContainer(CosmosContainerProperties definition) {
        CosmosDatabase database = newDatabase();
        database.createContainer(definition);
        return database.getContainer(definition.getId());
    }

    /** A container with enough throughput to have this many physical partitions. */
    public CosmosContainer newContainer(CosmosContainerProperties definition, int ranges) {
        CosmosDatabase database = newDatabase();
        database.createContainer(definition, throughputFor(ranges));
        return database.getContainer(definition.getId());
    }

    public static ThroughputProperties throughputFor(int ranges) {
        return ThroughputProperties.createManualThroughput(ranges * UNITS_PER_RANGE);
    }

    /** One path gives version 1 of the hash, as the SDK does by default; several give a hierarchical key. */
    public static CosmosContainerProperties definition(String... keyPaths) {
        if (keyPaths.length == 1) {
            return new CosmosContainerProperties("items", keyPaths[0]);
        }
        return new CosmosContainerProperties(
                "items",
                new PartitionKeyDefinition()
                        .setKind(PartitionKind.MULTI_HASH)
                        .setVersion(PartitionKeyDefinitionVersion.V2)
                        .setPaths(List.of(keyPaths)));
    }

    public static ObjectNode json(String text) {
        try {
            return (ObjectNode) JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static ObjectNode withoutSystemFields(JsonNode item) {
        return ((ObjectNode) item).deepCopy().remove(SYSTEM_FIELDS);
    }

    public static <T> List<T> query(CosmosContainer container, String sql, Class<T> type) {
        return container.queryItems(sql, new CosmosQueryRequestOptions(), type).stream()
                .toList();
    }

    public static List<String> ids(CosmosContainer container) {
        return query(container, "SELECT VALUE c.id FROM c", String.class);
    }

    public static void assertFails(int status, ThrowingCallable request) {
        CosmosException failure = catchThrowableOfType(CosmosException.class, request);
        assertThat(failure).as("a failure with status %d", status).isNotNull();
        assertThat(failure.getStatusCode()).as(failure.getShortMessage()).isEqualTo(status);
    }
}

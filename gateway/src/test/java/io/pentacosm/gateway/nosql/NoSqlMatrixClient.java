package io.pentacosm.gateway.nosql;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.implementation.Undefined;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Streams;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Awkward;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.Refusal;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Endpoints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** The Cosmos Java SDK. An address is the id and then the partition key's parts, which are among the fields too. */
public final class NoSqlMatrixClient implements ApiClient {
    private static final String DATABASE = "nosqlmatrix";
    private static final Set<String> OWN_NAMES = Set.of("id", "_rid", "_self", "_etag", "_attachments", "_ts");

    private enum Absent {
        KEY
    }

    private final CosmosClient client;

    public NoSqlMatrixClient(Endpoints endpoints) {
        client = Sdk.GATEWAY.builder(endpoints).buildClient();
    }

    /** Each is the partition key's paths. */
    @Override
    public List<String> layouts() {
        return List.of("/pk", "/id", "/pk /sub");
    }

    @Override
    public Place create(String name, String layout) {
        client.createDatabaseIfNotExists(DATABASE);
        client.getDatabase(DATABASE)
                .createContainer(Sdk.definition(layout.split(" ")).setId(name));
        return new Place(DATABASE, name);
    }

    @Override
    public Arbitrary<Document> documents(String layout) {
        List<String> paths = List.of(layout.split(" "));
        Arbitrary<String> ids = Awkward.keys().filter(id -> id.matches("[^/\\\\?#]+"));
        Arbitrary<Object> parts = Arbitraries.oneOf(
                Awkward.keys().map(Object.class::cast),
                Arbitraries.<Object>of(1, -7, 2.5, 4_000_000_000L, true, false, Absent.KEY, null));
        Arbitrary<Map<String, Object>> fields = Arbitraries.maps(
                        Awkward.fieldNames().filter(name -> !OWN_NAMES.contains(name)), values(2))
                .ofMaxSize(5);
        return Combinators.combine(ids, parts.list().ofSize(paths.size()), fields)
                .as((id, key, others) -> {
                    Map<String, Object> item = new LinkedHashMap<>(Map.of("id", id));
                    item.putAll(others);
                    for (int part = 0; part < paths.size() && !layout.equals("/id"); part++) {
                        item.put(paths.get(part).substring(1), key.get(part));
                    }
                    item.values().removeIf(Absent.KEY::equals);
                    return toDocument(Sdk.JSON.valueToTree(item), paths);
                });
    }

    private static Arbitrary<Object> values(int depth) {
        Arbitrary<Object> scalars = Arbitraries.oneOf(
                Awkward.texts().map(Object.class::cast),
                Arbitraries.<Object>of(0, -1, Integer.MAX_VALUE, 1L << 31, Long.MAX_VALUE, Long.MIN_VALUE),
                Arbitraries.<Object>of(0.1, 1.0, -0.0, 1e300, Double.MIN_VALUE, true, false, null));
        if (depth == 0) {
            return scalars;
        }
        return Arbitraries.oneOf(
                scalars,
                scalars,
                values(depth - 1).list().ofMaxSize(3).map(Object.class::cast),
                Arbitraries.maps(Awkward.fieldNames(), values(depth - 1))
                        .ofMaxSize(3)
                        .map(Object.class::cast));
    }

    @Override
    public View open(Place place) {
        CosmosContainer container = client.getDatabase(place.database()).getContainer(place.container());
        return new ContainerView(
                container,
                container.read().getProperties().getPartitionKeyDefinition().getPaths());
    }

    @Override
    public boolean keepsFieldOrder() {
        return true;
    }

    /** SQL compares numbers as doubles, at any depth. */
    @Override
    public boolean matches(Object shown, Object wanted) {
        JsonNode left = Sdk.JSON.valueToTree(shown);
        return left.equals(
                (a, b) -> ((a.isNumber() && b.isNumber()) ? a.doubleValue() == b.doubleValue() : a.equals(b)) ? 0 : 1,
                Sdk.JSON.valueToTree(wanted));
    }

    @Override
    public void close() {
        client.close();
    }

    private static Document toDocument(JsonNode item, List<String> keyPaths) {
        List<Object> address = new ArrayList<>(List.of(item.get("id").textValue()));
        for (String path : keyPaths) {
            JsonNode part = item.at(pointer(path));
            address.add(part.isMissingNode() ? Absent.KEY : Sdk.JSON.convertValue(part, Object.class));
        }
        ObjectNode fields = Sdk.withoutSystemFields(item).without("id");
        return new Document(address, Sdk.JSON.convertValue(fields, new TypeReference<Map<String, Object>>() {}));
    }

    private static String pointer(String path) {
        return path.replace("\"", "").replace("~", "~0");
    }

    private record ContainerView(CosmosContainer container, List<String> keyPaths) implements View {
        @Override
        public Document plain(String key) {
            ObjectNode item = Sdk.JSON.createObjectNode().put("id", key);
            for (String path : keyPaths) {
                String pointer = pointer(path);
                int last = pointer.lastIndexOf('/');
                ObjectNode parent = last == 0 ? item : item.withObject(pointer.substring(0, last));
                parent.put(pointer.substring(last + 1).replace("~0", "~"), key);
            }
            return toDocument(item, keyPaths);
        }

        @Override
        public void insert(Document document) {
            refusing(() -> container.createItem(toItem(document), key(document.address()), options()));
        }

        @Override
        public Optional<Document> read(List<Object> address) {
            try {
                JsonNode item = container
                        .readItem((String) address.get(0), key(address), JsonNode.class)
                        .getItem();
                return Optional.of(toDocument(item, keyPaths));
            } catch (CosmosException e) {
                if (e.getStatusCode() == 404) {
                    return Optional.empty();
                }
                throw e;
            }
        }

        @Override
        public List<Document> scan() {
            return query(new SqlQuerySpec("SELECT * FROM c"));
        }

        @Override
        public Optional<List<Document>> filter(String field, Object value) {
            String sql = "SELECT * FROM c WHERE c[" + new TextNode(field) + "] = @value";
            return Optional.of(query(new SqlQuerySpec(sql, new SqlParameter("@value", Sdk.JSON.valueToTree(value)))));
        }

        @Override
        public void writeBack(Document document) {
            List<Object> address = document.address();
            refusing(() -> container.replaceItem(toItem(document), (String) address.get(0), key(address), options()));
        }

        @Override
        public void delete(List<Object> address) {
            container.deleteItem((String) address.get(0), key(address), options());
        }

        private List<Document> query(SqlQuerySpec query) {
            return Streams.stream(container
                            .queryItems(query, new CosmosQueryRequestOptions(), JsonNode.class)
                            .iterableByPage(3))
                    .flatMap(page -> page.getResults().stream())
                    .map(item -> toDocument(item, keyPaths))
                    .toList();
        }

        private static ObjectNode toItem(Document document) {
            ObjectNode item = Sdk.JSON.createObjectNode().put("id", (String)
                    document.address().get(0));
            return item.setAll(Sdk.JSON.<ObjectNode>valueToTree(document.fields()));
        }

        private static PartitionKey key(List<Object> address) {
            List<Object> parts = address.subList(1, address.size());
            return PartitionKey.fromObjectArray(
                    parts.stream()
                            .map(part -> part == Absent.KEY ? Undefined.value() : part)
                            .toArray(),
                    true);
        }

        private static CosmosItemRequestOptions options() {
            return new CosmosItemRequestOptions().setContentResponseOnWriteEnabled(false);
        }

        private static void refusing(Runnable write) {
            try {
                write.run();
            } catch (CosmosException e) {
                throw e.getStatusCode() == 400 ? new Refusal(e) : e;
            }
        }
    }
}

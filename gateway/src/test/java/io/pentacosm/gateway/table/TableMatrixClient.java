package io.pentacosm.gateway.table;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.core.http.HttpClient;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableServiceException;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Awkward;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.Refusal;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.bson.BsonBinary;

/** The Table API through the Azure Tables SDK. */
public final class TableMatrixClient implements ApiClient {
    private static final String DATABASE = "TablesDB";
    private static final Pattern FORBIDDEN_IN_KEYS = Pattern.compile("[/\\\\#?\\p{Cc}]");
    private static final Pattern FILTERABLE_NAME = Pattern.compile("[\\p{L}_~$][\\p{L}\\w~$.]*");

    private final HttpClient http = HttpClient.createDefault();
    private final Endpoints endpoints;

    public TableMatrixClient(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    @Override
    public List<String> layouts() {
        return List.of("table");
    }

    @Override
    public Place create(String name, String layout) {
        Place place = new Place(DATABASE, name);
        clientOf(place).createTable();
        return place;
    }

    @Override
    public Arbitrary<Document> documents(String layout) {
        Arbitrary<String> keys =
                Awkward.keys().filter(key -> !FORBIDDEN_IN_KEYS.matcher(key).find());
        Arbitrary<String> names = Awkward.fieldNames().filter(TableMatrixClient::isProperty);
        return Combinators.combine(keys, keys, Arbitraries.maps(names, values()).ofMaxSize(6))
                .as((partitionKey, rowKey, fields) -> new Document(List.of(partitionKey, rowKey), fields));
    }

    private static Arbitrary<Object> values() {
        return Arbitraries.oneOf(
                Awkward.texts(),
                Arbitraries.of(true, false),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.of(0.0, -0.0, 3.0, 0.1, 1e300, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY),
                Arbitraries.of(
                                "0001-01-01T00:00:00Z",
                                "1969-12-31T23:59:59.9999999Z",
                                "2020-01-02T03:04:05.006Z",
                                "9999-12-31T23:59:59.9999999Z")
                        .map(time -> Instant.parse(time).atOffset(ZoneOffset.UTC)),
                Arbitraries.longs().map(bits -> new UUID(bits, ~bits)),
                Arbitraries.bytes().array(byte[].class).ofMaxSize(20).map(BsonBinary::new));
    }

    private static boolean isProperty(String name) {
        return !Set.of("PartitionKey", "RowKey", "Timestamp").contains(name)
                && !name.startsWith("odata.")
                && !name.endsWith("@odata.type");
    }

    @Override
    public View open(Place place) {
        return new TableView(clientOf(place));
    }

    private TableClient clientOf(Place place) {
        return new TableClientBuilder()
                .endpoint(endpoints.url(Api.TABLE) + (place.database().equals(DATABASE) ? "" : "/" + place.database()))
                .credential(new AzureNamedKeyCredential("localhost", endpoints.key()))
                .httpClient(http)
                .tableName(place.container())
                .buildClient();
    }

    /** The SDK keeps properties in a hash map. */
    @Override
    public boolean keepsFieldOrder() {
        return false;
    }

    @Override
    public boolean matches(Object shown, Object wanted) {
        if (shown instanceof Number left && wanted instanceof Number right) {
            return left.doubleValue() == right.doubleValue()
                    && (!(shown instanceof Long || wanted instanceof Long) || left.longValue() == right.longValue());
        }
        return wanted.equals(shown);
    }

    @Override
    public void close() {}

    private record TableView(TableClient table) implements View {
        @Override
        public Document plain(String key) {
            return new Document(List.of(key, key), Map.of());
        }

        @Override
        public void insert(Document document) {
            write(() -> table.createEntity(entityOf(document)));
        }

        @Override
        public Optional<Document> read(List<Object> address) {
            try {
                return Optional.of(documentOf(table.getEntity((String) address.get(0), (String) address.get(1))));
            } catch (TableServiceException e) {
                if (e.getResponse().getStatusCode() != 404) {
                    throw e;
                }
                return Optional.empty();
            }
        }

        @Override
        public List<Document> scan() {
            return list(new ListEntitiesOptions());
        }

        @Override
        public Optional<List<Document>> filter(String field, Object value) {
            if (!FILTERABLE_NAME.matcher(field).matches()) {
                return Optional.empty();
            }
            return Optional.of(list(new ListEntitiesOptions().setFilter(field + " eq " + literal(value))));
        }

        @Override
        public void writeBack(Document document) {
            write(() -> table.updateEntity(entityOf(document), TableEntityUpdateMode.REPLACE));
        }

        @Override
        public void delete(List<Object> address) {
            table.deleteEntity((String) address.get(0), (String) address.get(1));
        }

        private List<Document> list(ListEntitiesOptions options) {
            return table.listEntities(options.setTop(3), null, null).stream()
                    .map(TableMatrixClient::documentOf)
                    .toList();
        }

        private static void write(Runnable request) {
            try {
                request.run();
            } catch (TableServiceException e) {
                throw Set.of(400, 409).contains(e.getResponse().getStatusCode()) ? new Refusal(e) : e;
            }
        }
    }

    private static String literal(Object value) {
        if (value instanceof String text) {
            return RandomEntities.quote(text);
        }
        if (value instanceof BsonBinary bytes) {
            return "X'" + HexFormat.of().formatHex(bytes.getData()) + "'";
        }
        if (value instanceof OffsetDateTime time) {
            return "datetime'" + time.toInstant() + "'";
        }
        if (value instanceof UUID) {
            return "guid'" + value + "'";
        }
        return value instanceof Long ? value + "L" : value.toString().replace("Infinity", "INF");
    }

    private static TableEntity entityOf(Document document) {
        TableEntity entity = new TableEntity(
                (String) document.address().get(0), (String) document.address().get(1));
        document.fields().forEach((name, value) -> {
            entity.addProperty(name, value instanceof BsonBinary bytes ? bytes.getData() : value);
            if (value instanceof Double) {
                // Unless it is told, the SDK sends NaN and the infinities as plain strings.
                entity.addProperty(name + "@odata.type", "Edm.Double");
            }
        });
        return entity;
    }

    private static Document documentOf(TableEntity entity) {
        Map<String, Object> fields = new LinkedHashMap<>();
        entity.getProperties().forEach((name, value) -> {
            if (isProperty(name)) {
                fields.put(name, value instanceof byte[] bytes ? new BsonBinary(bytes) : value);
            }
        });
        return new Document(List.of(entity.getPartitionKey(), entity.getRowKey()), fields);
    }
}

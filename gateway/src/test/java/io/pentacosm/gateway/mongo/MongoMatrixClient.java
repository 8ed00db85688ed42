package io.pentacosm.gateway.mongo;

import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoServerException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Awkward;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.Refusal;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonUndefined;
import org.bson.BsonValue;

/** The MongoDB API through the Java driver. An address is the {@code _id}, then the values of the shard key. */
public final class MongoMatrixClient implements ApiClient {
    /** BadValue, InvalidIdField, ImmutableField and DocumentValidationFailure. */
    private static final Set<Integer> REFUSALS = Set.of(2, 53, 66, 121);

    private static final BsonValue MISSING = new BsonUndefined();

    private final MongoClient client;

    public MongoMatrixClient(Endpoints endpoints) {
        client = MongoClients.create(endpoints.connectionString(Api.MONGO));
    }

    @Override
    public List<String> layouts() {
        return List.of("unsharded", "sharded");
    }

    @Override
    public Place create(String name, String layout) {
        if (layout.equals("sharded")) {
            client.getDatabase(name)
                    .runCommand(doc("shardCollection", name + "." + name, "key", doc("region", "hashed")));
        } else {
            client.getDatabase(name).createCollection(name);
        }
        return new Place(name, name);
    }

    @Override
    public Arbitrary<Document> documents(String layout) {
        Arbitrary<Map<String, BsonValue>> fields = Arbitraries.maps(
                        Awkward.fieldNames().filter(name -> !name.equals("_id")), values(2))
                .ofMaxSize(5);
        return Combinators.combine(keys(), keys(), fields).as((id, region, rest) -> {
            BsonDocument document = doc("_id", id, "region", layout.equals("sharded") ? region : null);
            document.putAll(rest);
            return shown(document, layout.equals("sharded") ? List.of("region") : List.of());
        });
    }

    /** No two of these are equal as keys. */
    private static Arbitrary<BsonValue> keys() {
        return Arbitraries.oneOf(Awkward.keys().map(BsonString::new), parsed("""
            [1, -7, 2.5, {$numberLong: "9007199254740993"}, {$numberDecimal: "0.1"}, true, null, {$oid: "507f1f77bcf86cd799439011"},
             {$uuid: "123e4567-e89b-12d3-a456-426614174000"}, {$date: "2020-01-02T03:04:05Z"}, {$binary: {base64: "AQID", subType: "00"}},
             {a: 1, b: "x|y"}, {$timestamp: {t: 1, i: 2}}]"""));
    }

    private static Arbitrary<BsonValue> values(int depth) {
        Arbitrary<BsonValue> scalars = Arbitraries.oneOf(keys(), Awkward.texts().map(BsonString::new), parsed("""
            [{$numberLong: "1"}, 1.0, -0.0, {$numberDouble: "NaN"}, {$numberDouble: "-Infinity"}, 1e308, {$numberDecimal: "1.50"},
             {$numberDecimal: "-0"}, {$numberDecimal: "NaN"}, {$numberDecimal: "1E+6000"}, {$date: {$numberLong: "-62135596800001"}},
             {$regularExpression: {pattern: "^a", options: "i"}}, {$code: "f()"}, {$symbol: "s"}, {$minKey: 1}, {$maxKey: 1},
             {$binary: {base64: "", subType: "80"}}]"""));
        if (depth == 0) {
            return scalars;
        }
        return Arbitraries.oneOf(
                scalars,
                scalars,
                values(depth - 1).list().ofMaxSize(3).map(BsonArray::new),
                Arbitraries.maps(Awkward.fieldNames(), values(depth - 1))
                        .ofMaxSize(3)
                        .map(fields -> {
                            BsonDocument nested = new BsonDocument();
                            nested.putAll(fields);
                            return nested;
                        }));
    }

    private static Arbitrary<BsonValue> parsed(String array) {
        return Arbitraries.of(BsonArray.parse(array).getValues());
    }

    @Override
    public View open(Place place) {
        BsonDocument description = client.getDatabase(place.database())
                .runCommand(doc("customAction", "GetCollection", "collection", place.container()), BsonDocument.class);
        List<String> shardKey = description.getDocument("shardKeyDefinition", doc()).keySet().stream()
                .filter(path -> !path.equals("_id"))
                .toList();
        return new CollectionView(
                client.getDatabase(place.database()).getCollection(place.container(), BsonDocument.class), shardKey);
    }

    @Override
    public boolean keepsFieldOrder() {
        return true;
    }

    @Override
    public boolean matches(Object shown, Object wanted) {
        BsonValue value = toBson(shown);
        List<BsonValue> candidates = new ArrayList<>(value instanceof BsonArray array ? array : List.of());
        candidates.add(value);
        return candidates.stream().anyMatch(candidate -> BsonOrder.SIMPLE.equal(candidate, toBson(wanted)));
    }

    @Override
    public void close() {
        client.close();
    }

    private static Document shown(BsonDocument document, List<String> shardKey) {
        List<Object> address = new ArrayList<>(List.of(fromBson(document.get("_id"))));
        shardKey.forEach(path ->
                address.add(fromBson(requireNonNullElse(DottedPath.of(path).get(document), MISSING))));
        Map<String, Object> fields = new LinkedHashMap<>();
        document.forEach((name, value) -> fields.put(name, fromBson(value)));
        fields.remove("_id");
        return new Document(address, fields);
    }

    private static Object fromBson(BsonValue value) {
        return value instanceof BsonString text ? text.getValue() : value;
    }

    private static BsonValue toBson(Object value) {
        return value == null ? BsonNull.VALUE : Values.valueOf(value);
    }

    private record CollectionView(MongoCollection<BsonDocument> collection, List<String> shardKey) implements View {
        @Override
        public Document plain(String key) {
            BsonDocument document = doc("_id", key);
            for (String path : shardKey) {
                document = FieldPath.of(DottedPath.of(path).parts()).with(document, new BsonString(key));
            }
            return shown(document, shardKey);
        }

        @Override
        public void insert(Document document) {
            refusing(() -> collection.insertOne(written(document)));
        }

        @Override
        public Optional<Document> read(List<Object> address) {
            return Optional.ofNullable(collection.find(at(address)).first()).map(found -> shown(found, shardKey));
        }

        @Override
        public List<Document> scan() {
            return find(doc());
        }

        @Override
        public Optional<List<Document>> filter(String field, Object value) {
            // A filter on null also finds the documents that lack the field, and some names cannot be filtered on.
            boolean expressible = !toBson(value).isNull() && !field.contains(".") && !field.startsWith("$");
            return expressible ? Optional.of(find(doc(field, doc("$eq", toBson(value))))) : Optional.empty();
        }

        @Override
        public void writeBack(Document document) {
            BsonDocument replacement = written(document);
            // Only a pipeline may write a top-level name that starts with a dollar sign.
            if (replacement.keySet().stream().anyMatch(name -> name.startsWith("$"))) {
                refusing(() -> collection.updateOne(
                        at(document.address()), List.of(doc("$replaceWith", doc("$literal", replacement)))));
            } else {
                refusing(() -> collection.replaceOne(at(document.address()), replacement));
            }
        }

        @Override
        public void delete(List<Object> address) {
            assertThat(collection.deleteOne(at(address)).getDeletedCount()).isOne();
        }

        private List<Document> find(BsonDocument filter) {
            return collection
                    .find(filter)
                    .batchSize(2)
                    .map(found -> shown(found, shardKey))
                    .into(new ArrayList<>());
        }

        private BsonDocument at(List<Object> address) {
            BsonDocument filter = doc("_id", doc("$eq", toBson(address.get(0))));
            for (int part = 0; part < shardKey.size(); part++) {
                BsonValue value = toBson(address.get(part + 1));
                filter.put(
                        shardKey.get(part),
                        value.equals(MISSING) ? doc("$exists", false) : doc("$eq", value, "$exists", true));
            }
            return filter;
        }

        private BsonDocument written(Document document) {
            BsonDocument written = doc("_id", toBson(document.address().get(0)));
            document.fields().forEach((name, value) -> written.put(name, toBson(value)));
            return written;
        }

        private static void refusing(Runnable write) {
            try {
                write.run();
            } catch (MongoServerException error) {
                throw REFUSALS.contains(error.getCode()) ? new Refusal(error) : error;
            }
        }
    }
}

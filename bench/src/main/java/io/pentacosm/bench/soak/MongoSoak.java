package io.pentacosm.bench.soak;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Updates;
import io.pentacosm.bench.Items;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.Document;

/** The MongoDB Java driver, without its retries. */
final class MongoSoak implements SoakClient {
    private static final int LOAD_BATCH = 1000;

    private final MongoClient client;
    private final MongoCollection<Document> mixed;
    private final MongoCollection<Document> streamed;

    MongoSoak(Endpoints endpoints, int connections) {
        client = MongoClients.create(endpoints.connectionString(Api.MONGO)
                + "&retryReads=false&retryWrites=false&minPoolSize=%d&maxPoolSize=%d"
                        .formatted(connections, connections));
        mixed = client.getDatabase(DATABASE).getCollection(MIXED);
        streamed = client.getDatabase(DATABASE).getCollection(STREAMED);
    }

    void fillStreamedContainer(int items) {
        for (int start = 0; start < items; start += LOAD_BATCH) {
            streamed.insertMany(IntStream.range(start, Math.min(items, start + LOAD_BATCH))
                    .mapToObj(item -> new Document(Items.fields(item)).append("_id", item))
                    .toList());
        }
    }

    @Override
    public void insert(String id, String value) {
        mixed.insertOne(address(id).append("v", value));
    }

    @Override
    public void update(String id, String value) {
        mixed.updateOne(address(id), Updates.set("v", value));
    }

    @Override
    public String read(String id) {
        return requireNonNull(mixed.find(address(id)).first()).getString("v");
    }

    @Override
    public List<String> find(String value) {
        return mixed.find(new Document("v", value))
                .map(item -> item.getString("_id"))
                .into(new ArrayList<>());
    }

    @Override
    public void delete(String id) {
        mixed.deleteOne(address(id));
    }

    @Override
    public long stream() {
        return Iterables.size(streamed.find());
    }

    @Override
    public void close() {
        client.close();
    }

    private static Document address(String id) {
        return new Document("_id", id).append("pk", id);
    }
}

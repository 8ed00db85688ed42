package io.pentacosm.gateway.mongo;

import static io.pentacosm.mongo.value.Values.doc;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.bson.BsonDocument;

/** The Java driver, connected to the shared server. */
final class MongoFixture {
    static final MongoClient CLIENT = connect();

    private MongoFixture() {}

    static MongoDatabase newDatabase() {
        return CLIENT.getDatabase(TestServer.uniqueName("mongo"));
    }

    static MongoCollection<BsonDocument> newCollection() {
        return newDatabase().getCollection("items", BsonDocument.class);
    }

    /** A client of its own, which makes one connection for as long as it is used by one thread. */
    static MongoClient connect() {
        return MongoClients.create(TestServer.shared().connectionString(Api.MONGO));
    }

    static MongoClient connect(MongoCredential credential) {
        return MongoClients.create(MongoClientSettings.builder()
                .applyConnectionString(new ConnectionString(TestServer.shared().connectionString(Api.MONGO)))
                .credential(credential)
                .build());
    }

    static BsonDocument json(String text) {
        return BsonDocument.parse(text);
    }

    static List<BsonDocument> numbered(int count) {
        return IntStream.range(0, count).mapToObj(i -> doc("_id", i, "n", i)).toList();
    }

    /** Runs the work on so many threads at once, giving each its number. */
    static void concurrently(int threads, IntConsumer work) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            IntStream.range(0, threads)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdown();
        }
    }
}

package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.models.CosmosUserProperties;
import com.datastax.oss.driver.api.core.CqlSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.cassandra.Sessions;
import io.pentacosm.gateway.gremlin.TestGraph;
import io.pentacosm.gateway.nosql.Sdk;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.InterruptingClock;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.trust.link.MongoLink;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A request is held after it has decided something, and before it commits, while another changes what that rested on. */
@Timeout(300)
class OvertakingTest {
    private static final InterruptingClock CLOCK = new InterruptingClock();

    private static Pentacosm server;
    private static CqlSession cql;

    @BeforeAll
    static void start() {
        server = TestServer.builder()
                .settings(AccountSettings.defaults().withClock(CLOCK))
                .start();
        cql = Sessions.open(server.endpoints());
    }

    @AfterAll
    static void stop() {
        cql.close();
        server.close();
    }

    @Test
    void aCqlWriteKeepsWhatWasWrittenToAColumnThatItsPlanDidNotKnow() {
        String table = Sessions.newKeyspace(cql) + ".rows";
        cql.execute("CREATE TABLE " + table + " (p int PRIMARY KEY, a int)");
        cql.execute("UPDATE " + table + " SET a = 1 WHERE p IN (1, 2)");

        CLOCK.interrupt(() -> cql.execute("DELETE a FROM " + table + " WHERE p IN (1, 2)"), "Writer", () -> {
            cql.execute("ALTER TABLE " + table + " ADD b int");
            cql.execute("UPDATE " + table + " SET b = 7 WHERE p = 1");
        });

        assertThat(cql.execute("SELECT JSON p, a, b FROM " + table).map(row -> row.getString(0)))
                .containsExactly("{\"p\": 1, \"a\": null, \"b\": 7}");
    }

    @Test
    @Tag("overload")
    void aCqlBatchIsAppliedOnceWhenTruncateEndsItsLongDeletion() {
        String space = Sessions.newKeyspace(cql);
        cql.execute("CREATE TABLE " + space + ".large (p int, c int, v blob, PRIMARY KEY (p, c))");
        cql.execute("CREATE TABLE " + space + ".log (p int PRIMARY KEY, runs list<int>)");
        for (int row = 0; row < 105; row++) {
            cql.execute(
                    "INSERT INTO " + space + ".large (p, c, v) VALUES (0, ?, ?)", row, ByteBuffer.allocate(1 << 20));
        }
        String batch = "BEGIN BATCH DELETE FROM " + space + ".large WHERE p = 0 AND c > 0; UPDATE " + space
                + ".log SET runs = runs + [1] WHERE p = 0; APPLY BATCH";

        CLOCK.interrupt(() -> cql.execute(batch), "Writer.sweep", () -> cql.execute("TRUNCATE " + space + ".large"));

        assertThat(cql.execute("SELECT toJson(runs) FROM " + space + ".log").map(row -> row.getString(0)))
                .containsExactly("[1]");
    }

    @Test
    void aMongoIndexBuildOutlivesAChangeToAnotherTtlIndex() {
        try (MongoClient client = MongoClients.create(server.connectionString(Api.MONGO))) {
            MongoDatabase database = client.getDatabase("expiring");
            MongoCollection<Document> sessions = database.getCollection("sessions");
            IndexOptions hour = new IndexOptions().expireAfter(1L, TimeUnit.HOURS);
            sessions.createIndex(new Document("a", 1), hour);
            sessions.insertOne(new Document());
            Container container = server.account().container("expiring", "sessions");
            container.indexesBuilt(container.definition(), any -> true).join();

            CLOCK.interrupt(
                    () -> sessions.createIndex(new Document("b", 1), hour),
                    "Backfills",
                    () -> database.runCommand(
                            Document.parse("{collMod: 'sessions', index: {name: 'a_1', expireAfterSeconds: 60}}")));

            assertThat(sessions.listIndexes().map(index -> index.get("expireAfterSeconds", -1)))
                    .containsExactlyInAnyOrder(-1, 60, 3600);
        }
    }

    @Test
    void aMongoRetryThatItsFirstAttemptOvertakesGetsThatAttemptsAnswer() {
        try (MongoClient client = MongoClients.create(server.connectionString(Api.MONGO));
                MongoLink first = new MongoLink(server.endpoints(), "jobs");
                MongoLink retry = new MongoLink(server.endpoints(), "jobs")) {
            // Enough that the search has not fetched the last one when it is held.
            client.getDatabase("queue")
                    .getCollection("jobs")
                    .insertMany(IntStream.rangeClosed(0, 500)
                            .mapToObj(id -> new Document("_id", id).append("free", id == 500))
                            .toList());
            first.logIn().done();
            retry.logIn().done();
            byte[] claim = MongoLink.frame(BsonDocument.parse(
                            "{findAndModify: 'jobs', query: {free: true}, update: {$set: {free: false}}, $db: 'queue'}")
                    .append("lsid", new BsonDocument("id", new BsonBinary(UUID.randomUUID())))
                    .append("txnNumber", new BsonInt64(1)));

            BsonDocument reply = CLOCK.interrupt(
                    () -> retry.call(claim).json(),
                    "PlannedCursor",
                    () -> first.call(claim).done());

            assertThat(reply.get("value")).isEqualTo(BsonDocument.parse("{_id: 500, free: true}"));
        }
    }

    @Test
    void aRenameDoesNotBringBackAUserThatWasDeleted() {
        try (CosmosClient client = Sdk.GATEWAY.builder(server.endpoints()).buildClient()) {
            client.createDatabase("staff");
            CosmosDatabase database = client.getDatabase("staff");
            CosmosUserProperties ann =
                    database.createUser(new CosmosUserProperties().setId("ann")).getProperties();
            Supplier<Integer> rename = () -> {
                try {
                    return database.getUser("ann").replace(ann.setId("anna")).getStatusCode();
                } catch (CosmosException refused) {
                    return refused.getStatusCode();
                }
            };

            int status = CLOCK.interrupt(
                    rename, "ShelfHandlers", () -> database.getUser("ann").delete());

            assertThat(database.readAllUsers()).isEmpty();
            assertThat(status).isIn(404, 449);
        }
    }

    @Test
    void anUpsertReplacesAUserThatIsMadeMeanwhile() {
        try (CosmosClient client = Sdk.GATEWAY.builder(server.endpoints()).buildClient()) {
            client.createDatabase("members");
            CosmosDatabase database = client.getDatabase("members");
            CosmosUserProperties ann = new CosmosUserProperties().setId("ann");

            int status = CLOCK.interrupt(
                    () -> database.upsertUser(ann).getStatusCode(), "ShelfHandlers", () -> database.createUser(ann));

            assertThat(status).isEqualTo(200);
        }
    }

    @Test
    void aTraversalThatRunsAgainStartsAfreshAndSeesWhatOvertookIt() {
        server.account()
                .ensureDatabase("graphs")
                .createContainer("people", ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.ID), 2)));
        Cluster cluster =
                TestGraph.driver(server.endpoints(), "/dbs/graphs/colls/people").create();
        try {
            Client client = cluster.connect();
            submit(client, "g.addV().property(id, 'a').addV().property(id, 'b').addV().property(id, 'c')");

            List<Object> seen = CLOCK.interrupt(
                    () -> submit(
                            client,
                            "g.withSideEffect('seen', none).V('a').property('n', 1).id().aggregate('seen').cap('seen').unfold()"),
                    "Changes",
                    () -> submit(client, "g.V('a').property('m', 1)"));
            CLOCK.interrupt(
                    () -> submit(client, "g.V('b').addE('knows').to(__.V('a'))"),
                    "Changes",
                    () -> submit(client, "g.V('b').drop()"));
            CLOCK.interrupt(
                    () -> submit(client, "g.V('c').drop()"),
                    "Changes",
                    () -> submit(client, "g.V('a').addE('knows').to(__.V('c'))"));

            assertThat(seen).containsExactly("a");
            assertThat(submit(client, "g.E().id()")).isEmpty();
        } finally {
            TestGraph.closeInBackground(cluster);
        }
    }

    private static List<Object> submit(Client client, String script) {
        return client.submit(script, Map.of("none", List.of())).stream()
                .map(Result::getObject)
                .toList();
    }
}

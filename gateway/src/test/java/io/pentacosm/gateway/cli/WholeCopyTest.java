package io.pentacosm.gateway.cli;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.set;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.IndexOptions;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.cassandra.Sessions;
import io.pentacosm.gateway.gremlin.TestGraph;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A copy works as its source did, or is refused. */
class WholeCopyTest {
    private final Pentacosm server = TestServer.shared();
    private final CqlSession cql = Sessions.shared();
    private final String space = Sessions.newKeyspace(cql);
    private final MongoClient mongo = MongoClients.create(server.connectionString(Api.MONGO));
    private final MongoDatabase database = mongo.getDatabase(space);

    @AfterEach
    void close() {
        mongo.close();
    }

    @Test
    void uniqueValuesMayChangeHandsBetweenRuns() {
        var users = database.getCollection("t");
        users.createIndex(new Document("email", 1), new IndexOptions().unique(true));
        users.insertMany(List.of(user(1, "a"), user(2, "b"), user(3, "c"), user(4, "d")));
        copy().succeeds();

        users.updateOne(eq(1), set("email", "spare"));
        users.updateOne(eq(2), set("email", "a"));
        users.updateOne(eq(1), set("email", "b"));
        users.updateOne(eq(3), set("email", "spare"));
        users.deleteOne(eq(4));
        users.updateOne(eq(3), set("email", "d"));
        copy().succeeds();

        assertThat(database.getCollection("u").find()).containsExactly(user(1, "b"), user(2, "a"), user(3, "d"));
    }

    @Test
    void aDocumentWrittenToTheCopyKeepsItsUniqueValue() {
        database.getCollection("t").createIndex(new Document("email", 1), new IndexOptions().unique(true));
        copy().succeeds();
        database.getCollection("u").insertOne(user(1, "a"));
        database.getCollection("t").insertOne(user(2, "a"));

        Run refused = copy();

        assertThat(refused.err()).contains("unique index 'email_1'");
        assertThat(database.getCollection("u").find()).containsExactly(user(1, "a"));
    }

    @Test
    void aCollectionHasTheSameCqlColumnsInItsCopy() {
        database.getCollection("t").insertOne(new Document("_id", "z").append("n", "text"));
        database.getCollection("t").insertOne(new Document("_id", "a").append("n", 1));
        cql.execute("ALTER TABLE " + space + ".t ADD declared boolean");

        copy().succeeds();

        assertThat(cql.execute("SELECT JSON n, declared FROM " + space + ".u WHERE id = 'z'")
                        .map(row -> row.getString(0)))
                .containsExactly("{\"n\": \"text\", \"declared\": null}");
    }

    @Test
    void cqlIndexesGetNamesOfTheirOwn() {
        cql.execute("CREATE TABLE " + space + ".t (p int PRIMARY KEY, v text, m map<text, int>)");
        cql.execute("CREATE INDEX by_v ON " + space + ".t (v)");
        cql.execute("CREATE INDEX by_m ON " + space + ".t (KEYS(m))");
        cql.execute("INSERT INTO " + space + ".t (p, v, m) VALUES (1, 'a', {'k': 1})");

        copy().succeeds();

        assertThat(cql.execute("SELECT index_name FROM system_schema.indexes WHERE keyspace_name = ?", space)
                        .map(row -> row.getString(0)))
                .containsExactlyInAnyOrder("by_v", "by_m", "u_by_v", "u_by_m");
        assertThat(cql.execute("SELECT p FROM " + space + ".u WHERE v = 'a'")).hasSize(1);
        assertThat(cql.execute("SELECT p FROM " + space + ".u WHERE m CONTAINS KEY 'k'"))
                .hasSize(1);
    }

    @Test
    void aCqlTableKeepsItsSchemaWhenItsOwnKeyIsNamed() {
        cql.execute("CREATE TABLE " + space + ".t (p int, c int, s int STATIC, PRIMARY KEY (p, c))");
        cql.execute("INSERT INTO " + space + ".t (p, c, s) VALUES (1, 2, 3)");

        copy("--partition-key=/p").succeeds();

        assertThat(cql.execute("SELECT s FROM " + space + ".u WHERE p = 1").map(row -> row.getInt(0)))
                .containsExactly(3);
    }

    @Test
    void aCqlTableUnderAnotherKeyKeepsTheRulesOfOtherApis() {
        cql.execute("CREATE TABLE " + space + ".t (p int PRIMARY KEY, zip text, at timestamp)");
        database.getCollection("t")
                .createIndex(new Document("at", 1), new IndexOptions().expireAfter(60L, TimeUnit.SECONDS));

        copy("--partition-key=/zip").succeeds();

        database.getCollection("u").insertOne(new Document("zip", "a").append("at", Instant.EPOCH));
        assertThat(database.getCollection("u").find()).isEmpty();
    }

    @Test
    void aCappedCollectionTakesNoShardKey() {
        database.createCollection(
                "t", new CreateCollectionOptions().capped(true).sizeInBytes(4096));

        copy("--partition-key=/region").failsInOneLine("capped");
        copy().succeeds();
    }

    @Test
    void aGraphIsCopiedOnlyUnderItsOwnKey() {
        Run.against(server, "create", space + "/t", "--partition-key=/pk").succeeds();
        gremlin(
                "t",
                "g.addV().property('id', 'a').property('pk', 1).as('a')"
                        + ".addV().property('id', 'b').property('pk', 2).addE('knows').from('a').id()");

        copy("--partition-key=/city").failsInOneLine("edges");
        copy("--partition-key=/pk").succeeds();

        assertThat(gremlin("u", "g.V('a').out().in().id()")).containsExactly("a");
    }

    /** From the container t to u. */
    private Run copy() {
        return Run.against(server, "copy", space + "/t", space + "/u");
    }

    private Run copy(String option) {
        return Run.against(server, "copy", space + "/t", space + "/u", option);
    }

    private List<String> gremlin(String graph, String script) {
        Cluster cluster = TestGraph.driver(server.endpoints(), "/dbs/" + space + "/colls/" + graph)
                .create();
        try {
            Client client = cluster.connect();
            return client.submit(script).all().join().stream()
                    .map(Result::getString)
                    .toList();
        } finally {
            TestGraph.closeInBackground(cluster);
        }
    }

    private static Document user(int id, String email) {
        return new Document("_id", id).append("email", email);
    }
}

package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.mongodb.MongoNamespace;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What CQL's own notions, such as expiry, tombstones and statics, mean to another API, on a server whose clock the test moves. */
class SharedDataTest {
    private static final AtomicLong AHEAD_SECONDS = new AtomicLong();

    private static Pentacosm server;
    private static CqlSession session;
    private static MongoClient mongo;

    private final String keyspace = Sessions.newKeyspace(session);
    private final String table = keyspace + ".t";
    private final MongoCollection<Document> collection =
            mongo.getDatabase(keyspace).getCollection("t");

    @BeforeAll
    static void start() {
        InstantSource time = () -> Instant.now().plusSeconds(AHEAD_SECONDS.get());
        server = TestServer.builder()
                .settings(AccountSettings.defaults().withClock(time.withZone(ZoneOffset.UTC)))
                .start();
        session = Sessions.open(server.endpoints());
        mongo = MongoClients.create(server.connectionString(Api.MONGO));
    }

    @AfterAll
    static void stop() {
        mongo.close();
        session.close();
        server.close();
    }

    private List<String> rows(String query) {
        return session.execute(query).map(Row::getFormattedContents).all();
    }

    @Test
    void cellsElementsAndRowsExpireForEveryApi() {
        session.execute(
                "CREATE TABLE " + table + " (p int, c int, v text, tags set<text>, s int STATIC, PRIMARY KEY (p, c))");
        session.execute("INSERT INTO " + table + " (p, c, tags) VALUES (1, 1, {'stays'})");
        session.execute("UPDATE " + table
                + " USING TTL 1000 SET v = 'goes', tags = tags + {'goes'}, s = 1 WHERE p = 1 AND c = 1");
        session.execute("INSERT INTO " + table + " (p, c, v, s) VALUES (2, 1, 'goes', 2) USING TTL 1000");
        assertThat(collection.countDocuments()).isEqualTo(2);

        AHEAD_SECONDS.addAndGet(1001);
        assertThat(rows("SELECT * FROM " + table)).containsExactly("[p:1, c:1, s:NULL, tags:{'stays'}, v:NULL]");
        assertThat(collection.find()).containsExactly(Document.parse("{_id: 1, p: 1, c: 1, tags: ['stays']}"));
        assertThat(session.execute("INSERT INTO " + table + " (p, c) VALUES (2, 1) IF NOT EXISTS")
                        .wasApplied())
                .isTrue();
    }

    @Test
    void anUpsertByTheKeyColumnsMakesItsRow() {
        session.execute("CREATE TABLE " + table + " (p int, a int, b text, v int, PRIMARY KEY (p, a, b))");
        for (int i = 0; i < 2; i++) {
            collection.updateOne(
                    Document.parse("{p: 1, a: 2, b: 'x'}"),
                    Document.parse("{$inc: {v: 1}}"),
                    new UpdateOptions().upsert(true));
        }
        assertThat(collection.find()).containsExactly(Document.parse("{_id: '2|x', p: 1, a: 2, b: 'x', v: 2}"));
    }

    @Test
    void aTableCannotLeaveTheKeyspaceOfItsTypes() {
        session.execute("CREATE TYPE " + keyspace + ".point (x int)");
        session.execute("CREATE TABLE " + table + " (p int PRIMARY KEY, v point)");
        assertThatThrownBy(() -> collection.renameCollection(new MongoNamespace(keyspace + "2", "t")))
                .hasMessageContaining("CQL table");
    }

    @Test
    void keysThatBsonWouldRoundStayApart() {
        session.execute("CREATE TABLE " + table + " (p varint, c varint, v int, PRIMARY KEY (p, c))");
        String large = "1" + "0".repeat(40);
        for (String last : List.of("1", "2")) {
            session.execute("INSERT INTO %s (p, c, v) VALUES (%s1, %s%s, 0)".formatted(table, large, large, last));
        }
        assertThat(collection.find().map(row -> row.get("_id"))).containsExactly(large + "1", large + "2");
        collection.updateMany(new Document(), Document.parse("{$inc: {v: 1}}"));
        collection.updateOne(new Document("_id", large + "2"), Document.parse("{$inc: {v: 1}}"));
        assertThat(rows("SELECT v FROM " + table)).containsExactly("[v:1]", "[v:2]");
        assertThat(collection.deleteMany(new Document()).getDeletedCount()).isEqualTo(2);
    }

    @Test
    void tombstonesStaticsAndDroppedColumnsAreHidden() {
        session.execute("CREATE TABLE " + table + " (p int, c int, v text, s int STATIC, PRIMARY KEY (p, c))");
        session.execute("INSERT INTO " + table + " (p, c, v, s) VALUES (1, 1, 'dropped', 1)");
        session.execute("DELETE FROM " + table + " WHERE p = 1 AND c = 2");
        session.execute("DELETE FROM " + table + " WHERE p = 1 AND c > 5");
        session.execute("ALTER TABLE " + table + " DROP v");
        assertThat(collection.find()).containsExactly(Document.parse("{_id: 1, p: 1, c: 1}"));
    }

    @Test
    void aClientWhoseClockIsBehindStillOverwritesAnotherApisWrite() {
        AHEAD_SECONDS.addAndGet(1000);
        session.execute("CREATE TABLE " + table + " (id text PRIMARY KEY, v text)");
        collection.insertOne(Document.parse("{_id: 'a', v: 'mongo'}"));
        session.execute("UPDATE " + table + " SET v = 'cql' WHERE id = 'a'");
        assertThat(collection.find().first()).containsEntry("v", "cql");

        collection.updateOne(Filters.eq("_id", "a"), Updates.set("v", "again"));
        session.execute("UPDATE " + table + " USING TIMESTAMP 1 SET v = 'too old' WHERE id = 'a'");
        assertThat(rows("SELECT v FROM " + table)).containsExactly("[v:'again']");
        session.execute("DELETE FROM " + table + " WHERE id = 'a'");
        assertThat(collection.find()).isEmpty();
    }

    @Test
    void aCollectionIsATableWhoseColumnsWereTypedAtFirstSight() {
        collection.insertOne(Document.parse("{_id: 'a', n: 1, big: {$numberLong: '2'}, nested: {x: [1]}}"));
        collection.insertOne(Document.parse("{_id: 'b', n: 'one'}"));
        assertThat(session.execute("DESCRIBE " + table).one().getString("create_statement"))
                .containsSubsequence("id text PRIMARY KEY", "\"_rest\" text", "big bigint", "n double", "nested text");
        assertThat(rows("SELECT * FROM " + table))
                .containsExactly(
                        "[id:'a', \"_rest\":NULL, big:2, n:1.0, nested:'{\"x\":[1]}']",
                        "[id:'b', \"_rest\":'{\"n\":\"one\"}', big:NULL, n:NULL, nested:NULL]");

        session.execute("ALTER TABLE " + table + " ADD flag boolean");
        session.execute("UPDATE " + table + " SET flag = true, _rest = '{\"more\": [2]}' WHERE id = 'b'");
        assertThat(collection.find(Filters.eq("_id", "b")))
                .containsExactly(Document.parse("{_id: 'b', more: [2], flag: true}"));
        assertThatThrownBy(() -> session.execute("UPDATE " + table + " SET nested = 'plain' WHERE id = 'a'"))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("nested");
    }
}

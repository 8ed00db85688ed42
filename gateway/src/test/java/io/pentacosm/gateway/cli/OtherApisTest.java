package io.pentacosm.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClientBuilder;
import com.datastax.oss.driver.api.core.CqlSession;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.IndexOptions;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.cassandra.Sessions;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Instant;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Import and copy, on containers whose keys and rules come from MongoDB, Cassandra and Table. */
class OtherApisTest {
    private final Pentacosm server = TestServer.shared();
    private final String name = TestServer.uniqueName("ruled");

    @Test
    void aUniqueIndexStopsAnImportAtItsLine() {
        try (var mongo = MongoClients.create(server.connectionString(Api.MONGO))) {
            var users = mongo.getDatabase(name).getCollection("users");
            users.createIndex(new Document("email", 1), new IndexOptions().unique(true));

            load(name + "/users", "_id,email\n1,a@x\n2,b@x\n3,a@x\n4,c@x\n").failsInOneLine("line 4", "before it: 2");
            assertThat(users.distinct("_id", Integer.class)).containsExactly(1, 2);

            Run.against(server, "copy", name + "/users", name + "/mail", "--partition-key=/email")
                    .succeeds();
            assertThat(mongo.getDatabase(name).getCollection("mail").find(new Document("email", "b@x")))
                    .containsExactly(new Document("_id", 2).append("email", "b@x"));
        }
    }

    @Test
    void aCqlTableTakesCsvInItsOwnColumnTypes() {
        try (CqlSession cql = CqlSession.builder()
                .addContactPoint(new InetSocketAddress("localhost", server.port(Api.CASSANDRA)))
                .withLocalDatacenter("datacenter1")
                .withAuthCredentials("localhost", server.key())
                .build()) {
            cql.execute("CREATE KEYSPACE " + name + " WITH replication = {'class': 'SimpleStrategy'}");
            cql.execute("CREATE TABLE " + name + ".t (id int PRIMARY KEY, zip text, at timestamp, price decimal)");

            load(name + "/t", "id,zip,at,price\n7,98052,2030-01-31T00:00:00Z,19.90\n")
                    .succeeds();
            var row = cql.execute("SELECT * FROM " + name + ".t WHERE id = 7").one();
            assertThat(row.getString("zip")).isEqualTo("98052");
            assertThat(row.getInstant("at")).isEqualTo(Instant.parse("2030-01-31T00:00:00Z"));
            assertThat(row.getBigDecimal("price")).isEqualTo(new BigDecimal("19.90"));

            load(name + "/t", "id,colour\n8,red\n").failsInOneLine("line 2", "colour");
            Run.against(server, "copy", name + "/t", name + "/zips", "--partition-key=/zip")
                    .succeeds();
            assertThat(Run.against(server, "export", name + "/zips").out()).contains("\"zip\":\"98052\"");
        }
    }

    @Test
    void aCqlTableTakesItsUserTypesToAnotherKeyspace() {
        CqlSession cql = Sessions.shared();
        String space = Sessions.newKeyspace(cql);
        String clashing = Sessions.newKeyspace(cql);
        cql.execute("CREATE TYPE " + space + ".point (x int)");
        cql.execute("CREATE TYPE " + space + ".line (a frozen<point>)");
        cql.execute("CREATE TYPE " + clashing + ".point (latitude text)");
        cql.execute("CREATE TABLE " + space + ".t (id int PRIMARY KEY, v line)");
        cql.execute("INSERT INTO " + space + ".t (id, v) VALUES (1, {a: {x: 5}})");

        Run.against(server, "copy", space + "/t", clashing + "/t").failsInOneLine("another CQL type", "point");
        Run.against(server, "copy", space + "/t", name + "/t").succeeds();

        cql.execute("ALTER TYPE " + name + ".point ADD y int");
        assertThat(cql.execute("SELECT toJson(v) FROM " + name + ".t").map(row -> row.getString(0)))
                .containsExactly("{\"a\": {\"x\": 5, \"y\": null}}");
    }

    @Test
    void aCopyOfACqlTableHasItsStaticColumns() {
        CqlSession cql = Sessions.shared();
        String space = Sessions.newKeyspace(cql);
        cql.execute("CREATE TABLE " + space + ".t (p int, c int, s int STATIC, PRIMARY KEY (p, c))");
        cql.execute("INSERT INTO " + space + ".t (p, c, s) VALUES (1, 1, 5)");
        for (int p = 2; p <= 4; p++) {
            cql.execute("INSERT INTO " + space + ".t (p, s) VALUES (?, ?)", p, p);
        }

        Run.against(server, "copy", space + "/t", space + "/u").succeeds();
        cql.execute("UPDATE " + space + ".t SET s = 7 WHERE p = 1");
        cql.execute("DELETE FROM " + space + ".t WHERE p = 3");
        cql.execute("UPDATE " + space + ".u SET s = 8 WHERE p = 4");
        Run.against(server, "copy", space + "/t", space + "/u").succeeds();

        assertThat(cql.execute("SELECT p, s FROM " + space + ".u").map(row -> row.getInt(0) + "=" + row.getInt(1)))
                .containsExactlyInAnyOrder("1=7", "2=2", "4=8");
    }

    @Test
    void entitiesBecomeATable() {
        load("TablesDB/" + name, "PartitionKey,RowKey,n\n1,a,5\n2,a,6\n").succeeds();
        var table = new TableClientBuilder()
                .connectionString(server.connectionString(Api.TABLE))
                .tableName(name)
                .buildClient();
        assertThat(table.getEntity("2", "a").getProperty("n")).isEqualTo(6);
    }

    private Run load(String target, String csv) {
        return Run.withInput(csv, Run.environmentOf(server), "import", target, "-");
    }
}

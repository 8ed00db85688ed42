package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.models.PartitionKey;
import com.azure.data.tables.TableClientBuilder;
import com.datastax.oss.driver.api.core.CqlSession;
import com.mongodb.client.MongoClients;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.junit.PentacosmExtension;
import io.pentacosm.gateway.server.Api;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.bson.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The MongoDB driver writes a document, and the other four official clients read it. */
@ExtendWith(PentacosmExtension.class)
class FiveClientsTest {
    private static final String NAME = "Ada Lovelace";

    @BeforeAll
    static void mongo(Pentacosm server) {
        try (var client = MongoClients.create(server.connectionString(Api.MONGO))) {
            client.getDatabase("TablesDB")
                    .getCollection("people")
                    .insertOne(new Document("_id", "ada").append("name", NAME));
        }
    }

    @Test
    void noSql(Pentacosm server) {
        try (var client = new CosmosClientBuilder()
                .endpoint(server.endpoints().withTls().url(Api.NOSQL))
                .key(server.key())
                .gatewayMode()
                .buildClient()) {
            var people = client.getDatabase("TablesDB").getContainer("people");
            assertEquals(
                    NAME,
                    people.readItem("ada", new PartitionKey("ada"), Map.class)
                            .getItem()
                            .get("name"));
        }
    }

    @Test
    void cassandra(Pentacosm server) {
        try (var session = CqlSession.builder()
                .addContactPoint(new InetSocketAddress("localhost", server.port(Api.CASSANDRA)))
                .withLocalDatacenter("datacenter1")
                .withAuthCredentials("localhost", server.key())
                .build()) {
            var row = session.execute("SELECT name FROM \"TablesDB\".people WHERE id = 'ada'")
                    .one();
            assertEquals(NAME, row.getString("name"));
        }
    }

    @Test
    void gremlin(Pentacosm server) {
        Cluster cluster = Cluster.build("localhost")
                .port(server.port(Api.GREMLIN))
                .credentials("/dbs/TablesDB/colls/people", server.key())
                .create();
        try {
            assertEquals(
                    NAME,
                    cluster.connect().submit("g.V('ada').values('name')").one().getString());
        } finally {
            cluster.close();
        }
    }

    @Test
    void table(Pentacosm server) {
        var people = new TableClientBuilder()
                .connectionString(server.connectionString(Api.TABLE))
                .tableName("people")
                .buildClient();
        assertEquals(NAME, people.getEntity("ada", "ada").getProperty("name"));
    }
}

package io.pentacosm.gateway.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.cassandra.Sessions;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.InterruptingClock;
import io.pentacosm.gateway.support.TestServer;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** One gateway is held in the middle of a change to the definitions, while another changes what that rested on. */
@Tag("postgresql")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
class RivalDefinitionsTest {
    private final InterruptingClock clock = new InterruptingClock();
    private final String store = TestServer.newStoreUrl();

    @AutoClose
    private final Pentacosm held = Pentacosm.onStore(store)
            .settings(AccountSettings.defaults().withClock(clock))
            .start();

    @AutoClose
    private final Pentacosm rival = Pentacosm.onStore(store).start();

    @AutoClose
    private final CqlSession here = Sessions.open(held.endpoints());

    @AutoClose
    private final CqlSession there = Sessions.open(rival.endpoints());

    @Test
    void twoChangesToOneCqlTypeKeepEachOthersField() {
        String space = keyspaceWithPoint();
        here.execute(createRows(space));

        overtake("ALTER TYPE " + space + ".point ADD z int", "ALTER TYPE " + space + ".point ADD y int");

        assertHolds(space, "{\"x\": 1, \"y\": 2, \"z\": 3}");
    }

    @Test
    void aNewTableGetsTheFieldThatItsTypeGainsMeanwhile() {
        String space = keyspaceWithPoint();

        overtake(createRows(space), "ALTER TYPE " + space + ".point ADD y int");

        assertHolds(space, "{\"x\": 1, \"y\": 2}");
    }

    @Test
    void aNewFieldReachesTheTableThatIsMadeMeanwhile() {
        String space = keyspaceWithPoint();

        overtake("ALTER TYPE " + space + ".point ADD y int", createRows(space));

        assertHolds(space, "{\"x\": 1, \"y\": 2}");
    }

    @Test
    void aTypeThatANewTableUsesIsNotDropped() {
        String space = keyspaceWithPoint();

        assertThatThrownBy(() -> overtake("DROP TYPE " + space + ".point", createRows(space)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("cannot be dropped");
    }

    @Test
    void aColumnThatIsDroppedMeanwhileGetsNoIndex() {
        String table = Sessions.newKeyspace(here) + ".rows";
        here.execute("CREATE TABLE " + table + " (p int PRIMARY KEY, v int)");

        assertThatThrownBy(() -> overtake("CREATE INDEX ON " + table + " (v)", "ALTER TABLE " + table + " DROP v"))
                .isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void collModDoesNotBringBackAnIndexThatWasDropped() {
        try (MongoClient one = MongoClients.create(held.connectionString(Api.MONGO));
                MongoClient other = MongoClients.create(rival.connectionString(Api.MONGO))) {
            MongoCollection<Document> items = other.getDatabase("shop").getCollection("items");
            items.createIndex(new Document("a", 1));
            Document hide = Document.parse("{collMod: 'items', index: {name: 'a_1', hidden: true}}");

            assertThatThrownBy(() -> clock.interrupt(
                            () -> one.getDatabase("shop").runCommand(hide),
                            "ModifyCommand",
                            () -> items.dropIndex("a_1")))
                    .isInstanceOfSatisfying(
                            MongoCommandException.class,
                            refused -> assertThat(refused.getErrorCodeName()).isEqualTo("IndexNotFound"));
            assertThat(items.listIndexes()).hasSize(1);
        }
    }

    private String keyspaceWithPoint() {
        String space = Sessions.newKeyspace(here);
        here.execute("CREATE TYPE " + space + ".point (x int)");
        return space;
    }

    private static String createRows(String space) {
        return "CREATE TABLE " + space + ".rows (p int PRIMARY KEY, v point)";
    }

    private void overtake(String first, String second) {
        clock.interrupt(() -> here.execute(first), "Definer", () -> there.execute(second));
    }

    private void assertHolds(String space, String point) {
        here.execute("INSERT INTO " + space + ".rows (p, v) VALUES (0, fromJson(?))", point);
        assertThat(here.execute("SELECT toJson(v) FROM " + space + ".rows").map(row -> row.getString(0)))
                .containsExactly(point);
    }
}

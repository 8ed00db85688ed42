package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.support.TestServer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Throughput and the change feed, as Microsoft's documentation and samples use them. */
class CosmosExtensionsTest {
    private final CqlSession session = Sessions.shared();

    @Test
    void throughputIsSetOnKeyspacesAndTables() {
        String keyspace = TestServer.uniqueName("paid");
        session.execute("CREATE KEYSPACE " + keyspace
                + " WITH REPLICATION = {'class': 'SimpleStrategy'} AND cosmosdb_provisioned_throughput = 2000");
        session.execute(
                "CREATE TABLE " + keyspace + ".t (k int PRIMARY KEY) WITH cosmosdb_provisioned_throughput = 500");
        session.execute("ALTER TABLE " + keyspace + ".t WITH cosmosdb_autoscale_max_throughput = 4000");
        var table = TestServer.shared().account().container(keyspace, "t");
        assertThat(table.database().definition().settings().throughput()).isEqualTo(Throughput.manual(2000));
        assertThat(table.settings().throughput()).isEqualTo(Throughput.autoscale(4000));
        assertThat(session.execute("DESCRIBE " + keyspace + ".t").one().getString("create_statement"))
                .endsWith("AND cosmosdb_autoscale_max_throughput = 4000;");
        assertThatThrownBy(() ->
                        session.execute("ALTER KEYSPACE " + keyspace + " WITH cosmosdb_provisioned_throughput = 300"))
                .isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void timesForEachCellCanBeAskedForButNotTurnedOff() {
        String table = Sessions.newKeyspace(session) + ".t";
        session.execute("CREATE TABLE " + table + " (k int PRIMARY KEY) WITH cosmosdb_cell_level_timestamp = true"
                + " AND cosmosdb_cell_level_timestamp_tombstones = true AND cosmosdb_cell_level_timetolive = true");
        assertThatThrownBy(
                        () -> session.execute("ALTER TABLE " + table + " WITH cosmosdb_cell_level_timetolive = false"))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("cosmosdb_cell_level_timetolive");
    }

    @Test
    void aThrottledWriteIsOverloadedAndSaysWhenToRetry() {
        String table = Sessions.newKeyspace(session) + ".t";
        session.execute(
                "CREATE TABLE " + table + " (k int PRIMARY KEY, v blob) WITH cosmosdb_provisioned_throughput = 400");
        PreparedStatement insert = session.prepare("INSERT INTO " + table + " (k, v) VALUES (?, ?)");
        assertThatThrownBy(() -> IntStream.range(0, 200)
                        .forEach(i -> session.execute(insert.bind(i, ByteBuffer.allocate(1 << 20)))))
                .isInstanceOf(OverloadedException.class)
                .hasMessageFindingMatch(", RetryAfterMs=\\d+,");
    }

    @Test
    void theChangeFeedGivesLatestVersionsAndNeverEnds() {
        try (Pentacosm server = TestServer.builder()
                        .settings(AccountSettings.defaults().withShards(4))
                        .start();
                CqlSession sharded = Sessions.open(server.endpoints())) {
            String keyspace = Sessions.newKeyspace(sharded);
            String table = keyspace + ".t";
            sharded.execute("CREATE TABLE " + table + " (p int, c int, v text, PRIMARY KEY (p, c))");
            IntStream.range(0, 10)
                    .forEach(p -> sharded.execute("INSERT INTO " + table + " (p, c, v) VALUES (?, 0, 'old')", p));
            sharded.execute("UPDATE " + table + " SET v = 'new' WHERE p = 3 AND c = 0");
            sharded.execute("DELETE FROM " + table + " WHERE p = 0");

            String since = "SELECT p, v FROM " + table + " WHERE COSMOS_CHANGEFEED_START_TIME() = ";
            Feed all = new Feed(sharded, SimpleStatement.newInstance(since + "'2020-01-01 00:00:00'"));
            assertThat(all.drain()).hasSize(9).contains("3 new").doesNotContain("3 old", "0 old");
            assertThat(new Feed(sharded, SimpleStatement.newInstance(since + "?", "2999-01-01T00:00:00Z")).drain())
                    .isEmpty();
            assertThat(new Feed(sharded, SimpleStatement.newInstance(since + "'2020-01-01' AND p = 3")).drain())
                    .containsExactly("3 new");
            sharded.execute("UPDATE " + table + " SET v = 'later' WHERE p = 5 AND c = 0");
            assertThat(all.drain()).containsExactly("5 later");

            List<Row> ranges = sharded.execute(
                            "SELECT range FROM system_cosmos.feedranges WHERE keyspace_name = ? AND table_name = 't'",
                            keyspace)
                    .all();
            String inRange = "SELECT p, v FROM " + table
                    + " WHERE COSMOS_CHANGEFEED_FROM_START() = true AND COSMOS_FEEDRANGE() = ?";
            assertThat(ranges).hasSize(4);
            assertThat(ranges.stream()
                            .flatMap(
                                    range -> new Feed(sharded, SimpleStatement.newInstance(inRange, range.getString(0)))
                                            .drain().stream()))
                    .hasSize(9)
                    .doesNotHaveDuplicates();
        }
    }

    /** Reads page by page until one is empty, and keeps the paging state for the next time. */
    private static final class Feed {
        private final CqlSession session;
        private SimpleStatement query;

        Feed(CqlSession session, SimpleStatement query) {
            this.session = session;
            this.query = query.setPageSize(2);
        }

        List<String> drain() {
            List<String> changes = new ArrayList<>();
            while (true) {
                AsyncResultSet page =
                        session.executeAsync(query).toCompletableFuture().join();
                assertThat(page.hasMorePages()).isTrue();
                query = query.setPagingState(page.getExecutionInfo().getPagingState());
                if (page.remaining() == 0) {
                    return changes;
                }
                page.currentPage().forEach(row -> changes.add(row.getInt(0) + " " + row.getString(1)));
            }
        }
    }
}

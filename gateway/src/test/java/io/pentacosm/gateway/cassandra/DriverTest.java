package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import com.datastax.oss.driver.api.core.metadata.schema.ClusteringOrder;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.datastax.oss.driver.api.core.metadata.token.TokenRange;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import com.google.common.collect.Lists;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the Java driver does besides sending text: metadata, routing, bound values, batches and paging. */
class DriverTest {
    private final CqlSession session = Sessions.shared();
    private final String keyspace = Sessions.newKeyspace(session);

    private String table(String definition) {
        String table = keyspace + "." + TestServer.uniqueName("t");
        session.execute("CREATE TABLE " + table + " " + definition);
        return table;
    }

    private List<Integer> integers(String query) {
        return session.execute(query).map(row -> row.getInt(0)).all();
    }

    private void fill(String table, int partitions, int rows) {
        PreparedStatement insert = session.prepare("INSERT INTO " + table + " (p, c) VALUES (?, ?)");
        for (List<Integer> chunk :
                Lists.partition(IntStream.range(0, partitions * rows).boxed().toList(), 1000)) {
            session.execute(BatchStatement.newInstance(BatchType.UNLOGGED)
                    .addAll(Lists.transform(chunk, i -> insert.bind(i / rows, i % rows))));
        }
    }

    @Test
    void negotiatesTheVersionAndReadsTheSchemaOverLz4() {
        session.execute("CREATE TYPE " + keyspace + ".point (x int)");
        session.execute(
                "CREATE TABLE " + keyspace
                        + ".t (a text, b int, c int, v frozen<point>, PRIMARY KEY ((a, b), c)) WITH CLUSTERING ORDER BY (c DESC)");
        session.execute("CREATE INDEX by_c ON " + keyspace + ".t (c)");
        try (CqlSession full = Sessions.open(
                TestServer.shared().endpoints(),
                settings -> settings.without(DefaultDriverOption.PROTOCOL_VERSION)
                        .withString(DefaultDriverOption.PROTOCOL_COMPRESSION, "lz4")
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, true)
                        .withStringList(DefaultDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES, List.of(keyspace)))) {
            TableMetadata table = full.getMetadata()
                    .getKeyspace(keyspace)
                    .orElseThrow()
                    .getTable("t")
                    .orElseThrow();
            assertThat(full.getContext().getProtocolVersion().getCode()).isEqualTo(4);
            assertThat(table.getPartitionKey())
                    .extracting(column -> column.getName().asInternal())
                    .containsExactly("a", "b");
            assertThat(table.getClusteringColumns().values()).containsExactly(ClusteringOrder.DESC);
            assertThat(table.getIndex("by_c")).isPresent();

            BoundStatement insert = full.prepare("INSERT INTO " + keyspace + ".t (b, a, c) VALUES (?, ?, 1)")
                    .bind(7, "théo".repeat(1000));
            full.execute(insert);
            TokenMap tokens = full.getMetadata().getTokenMap().orElseThrow();
            assertThat(full.execute("SELECT token(a, b) FROM " + keyspace + ".t")
                            .one()
                            .getToken(0))
                    .isEqualTo(tokens.newToken(insert.getRoutingKey()));
            assertThat(tokens.getReplicas(keyspace, insert.getRoutingKey())).hasSize(1);
        }
    }

    @Test
    void plainAndConditionalWritesKeepTheirOrderUnderAClockThatIsBehind() {
        String table = table("(p int PRIMARY KEY, v int, tags set<int>)");
        long micros = (System.currentTimeMillis() - 1000) * 1000;
        List<String> writes = List.of(
                "INSERT INTO %s (p, v, tags) VALUES (0, 9, {9}) IF NOT EXISTS",
                "UPDATE %s SET v = 8, tags = {8} WHERE p = 0",
                "UPDATE %s SET v = 7, tags = {7} WHERE p = 0 IF v = 8",
                "UPDATE %s SET v = 6, tags = {6} WHERE p = 0");
        for (int i = 0; i < writes.size(); i++) {
            session.execute(
                    SimpleStatement.newInstance(writes.get(i).formatted(table)).setQueryTimestamp(micros + i));
            assertThat(session.execute("SELECT v, tags FROM " + table).one().getFormattedContents())
                    .isEqualTo("[v:%d, tags:{%<d}]", 9 - i);
        }
        session.execute(SimpleStatement.newInstance("DELETE FROM " + table + " WHERE p = 0 IF EXISTS")
                .setQueryTimestamp(micros));
        assertThat(integers("SELECT v FROM " + table)).isEmpty();
    }

    @Test
    void tokenRangesCoverTheTableOnce() {
        String table = table("(p int, c int, PRIMARY KEY (p, c))");
        fill(table, 50, 2);
        PreparedStatement scan = session.prepare(
                "SELECT token(p) FROM " + table + " WHERE token(p) > ? AND token(p) <= ? ALLOW FILTERING");
        TokenMap tokens = session.getMetadata().getTokenMap().orElseThrow();
        List<Long> seen = new ArrayList<>();
        for (TokenRange range : tokens.newTokenRange(new Murmur3Token(Long.MIN_VALUE), new Murmur3Token(Long.MIN_VALUE))
                .splitEvenly(7)) {
            session.execute(scan.bind()
                            .setToken(0, range.getStart())
                            .setToken(1, range.getEnd())
                            .setPageSize(9))
                    .forEach(row -> seen.add(row.getLong(0)));
        }
        assertThat(seen).hasSize(100).isSorted();
    }

    @Test
    void anUnsetValueLeavesItsColumnAndANullDeletesIt() {
        String table = table("(k int PRIMARY KEY, a int, b int)");
        session.execute(SimpleStatement.newInstance(
                "INSERT INTO " + table + " (k, a, b) VALUES (:key, :one, :one)",
                Map.<String, Object>of("one", 1, "key", 5)));
        session.execute(session.prepare("UPDATE " + table + " USING TTL ? SET a = ?, b = ? WHERE k = ?")
                .bind()
                .setToNull("b")
                .setInt("k", 5));
        Row row = session.execute(session.prepare("SELECT * FROM " + table + " WHERE k IN ? LIMIT ?")
                        .bind(List.of(5, 6)))
                .one();
        assertThat(row.getInt("a")).isEqualTo(1);
        assertThat(row.isNull("b")).isTrue();
        assertThatThrownBy(() -> session.execute(session.prepare("SELECT * FROM " + table + " WHERE k = ?")
                        .bind()))
                .isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void aValueOfTheWrongLengthFailsItsWholeBatch() {
        String table = table("(k int PRIMARY KEY)");
        String insert = "INSERT INTO " + table + " (k) VALUES (?)";
        BatchStatement batch = BatchStatement.newInstance(
                BatchType.LOGGED, session.prepare(insert).bind(1), SimpleStatement.newInstance(insert, 2));
        assertThatThrownBy(() -> session.execute(batch.add(SimpleStatement.newInstance(insert, 3L))))
                .isInstanceOf(InvalidQueryException.class);
        assertThat(integers("SELECT k FROM " + table)).isEmpty();
        session.execute(batch);
        assertThat(integers("SELECT k FROM " + table)).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aPreparedQuerySeesAColumnAddedSince() {
        String table = table("(k int PRIMARY KEY, z int)");
        PreparedStatement select = session.prepare("SELECT * FROM " + table);
        session.execute("ALTER TABLE " + table + " ADD a text");
        session.execute("INSERT INTO " + table + " (k, a, z) VALUES (1, 'new', 2)");
        assertThat(session.execute(select.bind()).one().getFormattedContents()).isEqualTo("[k:1, a:'new', z:2]");
    }

    @Test
    void aPagingStateOutlivesItsLastRowAndCarriesTheLimits() {
        String table = table("(p int, c int, PRIMARY KEY (p, c))");
        fill(table, 2, 5);
        SimpleStatement query = SimpleStatement.newInstance(
                        "SELECT c FROM " + table + " WHERE p IN (0, 1) PER PARTITION LIMIT 3 LIMIT 5")
                .setPageSize(2);
        ByteBuffer state = session.execute(query).getExecutionInfo().getPagingState();
        session.execute("DELETE FROM " + table + " WHERE p = 0 AND c = 1");
        assertThat(session.execute(query.setPagingState(state)).map(row -> row.getInt(0)))
                .containsExactly(2, 0, 1);
    }

    @Test
    void aSliceCostsTheSameInALargePartition() {
        String small = table("(p int, c int, PRIMARY KEY (p, c))");
        String large = table("(p int, c int, PRIMARY KEY (p, c))");
        fill(small, 1, 50);
        fill(large, 2, 5500);
        for (String slice :
                List.of(" WHERE p = 0 AND c >= 20 AND c < 30", " WHERE p = 0 AND c < 40 ORDER BY c DESC LIMIT 5")) {
            assertThat(charge("SELECT * FROM " + large + slice))
                    .isPositive()
                    .isEqualTo(charge("SELECT * FROM " + small + slice));
        }
        assertThat(integers("SELECT DISTINCT p FROM " + large)).containsExactlyInAnyOrder(0, 1);
        assertThat(charge("SELECT DISTINCT p FROM " + large)).isLessThan(charge("SELECT count(*) FROM " + large) / 5);
    }

    @Test
    void aDeletionOfManyRowsIsOneCommit() {
        String table = table("(p int, c int, PRIMARY KEY (p, c))");
        fill(table, 1, 10_000);
        CompletableFuture<AsyncResultSet> deletion =
                session.executeAsync("DELETE FROM " + table + " WHERE p = 0").toCompletableFuture();
        do {
            assertThat(integers("SELECT c FROM " + table + " WHERE p = 0 AND c IN (0, 9999)"))
                    .isIn(List.of(0, 9999), List.of());
        } while (!deletion.isDone());
        deletion.join();
        assertThat(integers("SELECT c FROM " + table)).isEmpty();
    }

    @Test
    @Tag("overload")
    void aDeletionTooLargeForOneCommitEnds() {
        String table = table("(p int, c int, v blob, PRIMARY KEY (p, c))");
        PreparedStatement insert = session.prepare("INSERT INTO " + table + " (p, c, v) VALUES (0, ?, ?)");
        for (int row = 0; row < 105; row++) {
            session.execute(insert.bind(row, ByteBuffer.allocate(1 << 20)));
        }
        session.execute("DELETE FROM " + table + " WHERE p = 0 AND c > 0");
        assertThat(integers("SELECT c FROM " + table)).containsExactly(0);
    }

    @Test
    void anIndexSparesReadingTheTable() {
        String table = table("(p int, c int, v text, m map<text, int>, PRIMARY KEY (p, c))");
        session.execute("CREATE INDEX ON " + table + " (v)");
        session.execute("CREATE INDEX ON " + table + " (entries(m))");
        var container = TestServer.shared().account().container(keyspace, table.substring(table.indexOf('.') + 1));
        container.indexesBuilt(container.definition(), any -> true).join();
        fill(table, 1000, 1);
        session.execute("UPDATE " + table + " SET v = 'x', m = {'a': 1} WHERE p = 7 AND c = 0");
        for (String query :
                List.of("SELECT p FROM " + table + " WHERE v = 'x'", "SELECT p FROM " + table + " WHERE m['a'] = 1")) {
            assertThat(integers(query)).containsExactly(7);
            assertThat(charge(query)).isLessThan(charge("SELECT p FROM " + table) / 5);
        }
    }

    private double charge(String query) {
        return session.execute(query)
                .getExecutionInfo()
                .getIncomingPayload()
                .get("RequestCharge")
                .getDouble();
    }

    @Test
    void concurrentIncrementsAllCountAndOneConditionWins() {
        String counts = table("(k int PRIMARY KEY, n counter)");
        String claims = table("(k int, c int, owner int STATIC, PRIMARY KEY (k, c))");
        List<AsyncResultSet> answers = IntStream.range(0, 300)
                .mapToObj(i -> session.executeAsync(
                                i % 3 > 0
                                        ? "UPDATE " + counts + " SET n = n + 1 WHERE k "
                                                + (i % 2 == 0 ? "= 1" : "IN (1, 2)")
                                        : "INSERT INTO " + claims + " (k, owner) VALUES (1, " + i + ") IF NOT EXISTS")
                        .toCompletableFuture())
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(session.execute("SELECT n FROM " + counts + " WHERE k = 1")
                        .one()
                        .getLong(0))
                .isEqualTo(200);
        assertThat(answers)
                .filteredOn(answer -> answer.getColumnDefinitions().size() > 0 && answer.wasApplied())
                .hasSize(1);
    }

    @Test
    void aWrongKeyIsRefusedAndAReadOnlyKeyOnlyReads() {
        String table = table("(k int PRIMARY KEY)");
        Endpoints endpoints = TestServer.shared().endpoints();
        assertThatThrownBy(() -> Sessions.open(endpoints.withKey(TestServer.WRONG_KEY)))
                .isInstanceOf(AllNodesFailedException.class)
                .hasMessageContaining("password are incorrect");
        try (CqlSession reader = Sessions.open(endpoints.withKey(TestServer.READ_ONLY_KEY))) {
            String insert = "INSERT INTO " + table + " (k) VALUES (1)";
            for (String write : List.of(
                    insert,
                    "BEGIN BATCH " + insert + " APPLY BATCH",
                    "TRUNCATE " + table,
                    "DROP TABLE " + table,
                    "CREATE KEYSPACE never")) {
                assertThatThrownBy(() -> reader.execute(write)).isInstanceOf(UnauthorizedException.class);
            }
            assertThatThrownBy(() -> reader.execute(BatchStatement.newInstance(
                            BatchType.LOGGED, reader.prepare(insert).bind())))
                    .isInstanceOf(UnauthorizedException.class);
            assertThat(reader.execute("SELECT * FROM " + table)).isEmpty();
        }
    }

    @Test
    void aShortStatementCannotAskForUnboundedMemory() {
        String table = table("(p int, c int, v text, PRIMARY KEY (p, c))");
        String large = "x".repeat(1 << 20);
        session.execute("INSERT INTO " + table + " (p, c, v) VALUES (1, 1, ?)", large);
        List<Integer> keys = IntStream.range(0, 1000).boxed().toList();
        for (SimpleStatement greedy : List.of(
                SimpleStatement.newInstance("SELECT " + "v, ".repeat(1000) + "v FROM " + table),
                SimpleStatement.newInstance("SELECT * FROM " + table + " WHERE p IN ? AND c IN ?", keys, keys),
                SimpleStatement.newInstance("UPDATE " + table + " SET v = ? WHERE p = 2 AND c IN ?", large, keys),
                SimpleStatement.newInstance("SELECT * FROM " + table + " WHERE p = '" + "😀".repeat(40_000) + "'"))) {
            assertThatThrownBy(() -> session.execute(greedy)).isInstanceOf(InvalidQueryException.class);
        }
        assertThat(integers("SELECT p FROM " + table)).containsExactly(1);
    }

    @Test
    void writesGoOnWhileATableIsTruncated() {
        String table = table("(k int PRIMARY KEY)");
        PreparedStatement insert = session.prepare("INSERT INTO " + table + " (k) VALUES (?)");
        List<CompletableFuture<AsyncResultSet>> answers = IntStream.range(0, 200)
                .mapToObj(k -> session.executeAsync(
                                k == 100 ? SimpleStatement.newInstance("TRUNCATE " + table) : insert.bind(k))
                        .toCompletableFuture())
                .toList();
        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.join().wasApplied()).isTrue());
    }

    @Test
    void whatIsNotBuiltIsRefusedByName() {
        Map.of(
                        "CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE k IS NOT NULL PRIMARY KEY (k)",
                        "materialized views",
                        "CREATE OR REPLACE FUNCTION f (x int) CALLED ON NULL INPUT RETURNS int LANGUAGE java AS $$ return x; $$",
                        "functions",
                        "DROP TRIGGER x ON t",
                        "triggers",
                        "CREATE ROLE r WITH PASSWORD = 'p'",
                        "roles",
                        "GRANT SELECT ON ALL KEYSPACES TO r",
                        "roles",
                        "LIST USERS",
                        "roles",
                        "CREATE TABLE t (k int PRIMARY KEY, v text MASKED WITH DEFAULT)",
                        "masked columns")
                .forEach((statement, feature) -> assertThatThrownBy(() -> session.execute(statement))
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageContainingAll("Not supported", feature));
    }
}

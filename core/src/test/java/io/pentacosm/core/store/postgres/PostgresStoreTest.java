package io.pentacosm.core.store.postgres;

import static io.pentacosm.core.TestAccount.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreContract;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("postgresql")
@Timeout(120)
class PostgresStoreTest extends StoreContract {
    @AutoClose
    private final TestDatabase database = new TestDatabase();

    @Override
    protected Store open() {
        return database.open();
    }

    @Test
    void twoServersShareOneSequenceAndHearOfEachOther() throws InterruptedException {
        try (Store other = database.open()) {
            CountDownLatch heard = new CountDownLatch(1);
            other.listen(shard -> {
                if (other.lastSeenSequence(SHARD) == 201) {
                    heard.countDown();
                }
            });
            List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 200)
                    .mapToObj(i -> (i % 2 == 0 ? store : other).commit(increment()))
                    .toList();

            assertThat(outcomes.stream()
                            .map(outcome -> ((Outcome.Committed) outcome.join())
                                    .sequences()
                                    .get(SHARD)))
                    .containsExactlyInAnyOrderElementsOf(
                            LongStream.rangeClosed(1, 200).boxed().toList());
            store.commit(increment()).join();
            assertThat(heard.await(30, TimeUnit.SECONDS)).isTrue();
            assertThat(count(other)).isEqualTo(201);
        }
    }

    @Test
    void aCommitWhoseAnswerIsLostIsFoundToHaveHappened() throws IOException {
        try (Relay relay = new Relay(database.url());
                Store remote = relay.open()) {
            relay.loseReplyWith("COMMIT");

            assertThat(remote.commit(increment()).join()).isEqualTo(new Outcome.Committed(Map.of(SHARD, 1L)));
            assertThat(relay.hasLostAll()).isTrue();
            assertThat(count(store)).isEqualTo(1);
        }
    }

    @Test
    void aCommitInDoubtIsSettledEvenIfOneOfItsShardsIsGoneByThen() throws IOException, InterruptedException {
        try (Relay relay = new Relay(database.url());
                Store remote = relay.open()) {
            Commit commit = increment(OTHER_SHARD);
            commit.shard(SHARD).discardRange(Commit.WHOLE_SHARD);
            relay.cutAtLoss();
            relay.loseReplyWith("COMMIT");
            CompletableFuture<Outcome> outcome = remote.commit(commit);
            while (remote.isReachable()) {
                Thread.sleep(10);
            }
            store.reclaimDiscarded();
            relay.setCut(false);

            assertThat(outcome.join()).isEqualTo(new Outcome.Committed(Map.of(OTHER_SHARD, 1L)));
        }
    }

    @Test
    void aCommitThatIsLostOnItsWayIsFoundNotToHaveHappened() throws IOException {
        try (Relay relay = new Relay(database.url());
                Store remote = relay.open()) {
            remote.commit(increment()).join();
            relay.loseRequestWith("the log entry");

            assertFails(CoreException.Kind.UNAVAILABLE, () -> CoreException.await(remote.commit(increment())));
            assertThat(remote.commit(increment()).join()).isEqualTo(new Outcome.Committed(Map.of(SHARD, 2L)));
            assertThat(count(store)).isEqualTo(2);
        }
    }

    @Test
    void failsWhileTheDatabaseIsAwayAndRecovers() throws IOException, InterruptedException {
        try (Relay relay = new Relay(database.url());
                Store remote = relay.open()) {
            relay.setCut(true);
            while (remote.isReachable()) {
                Thread.sleep(10);
            }
            assertFails(CoreException.Kind.UNAVAILABLE, () -> count(remote));
            assertFails(CoreException.Kind.UNAVAILABLE, () -> CoreException.await(remote.commit(increment())));

            store.commit(increment()).join();
            relay.setCut(false);
            while (!remote.isReachable() || remote.lastSeenSequence(SHARD) == 0) {
                Thread.sleep(10);
            }
            assertThat(count(remote)).isEqualTo(1);
        }
    }

    @Test
    void aReadThatGivesUpOnALockLeavesNoSessionWaitingForIt() throws SQLException {
        try (Store impatient = PostgresStore.open(PostgresUrl.parse(database.url() + "&socketTimeout=6"));
                Connection maintenance = database.connect()) {
            new Script().execute("BEGIN").execute("LOCK pentacosm_kv").run(maintenance);

            assertFails(CoreException.Kind.UNAVAILABLE, () -> count(impatient));
            assertThat(database.count("pg_locks WHERE NOT granted AND relation = 'pentacosm_kv'::regclass"))
                    .isZero();
        }
    }

    @Test
    void aSchemaNamedInCapitalsIsCreatedAsPostgresqlWillLookForIt() {
        try (TestDatabase empty = new TestDatabase();
                Store named =
                        PostgresStore.open(PostgresUrl.parse(empty.url().replace("Schema=test_", "Schema=TEST_")))) {
            named.commit(increment()).join();

            assertThat(empty.count("pentacosm_head")).isEqualTo(1);
        }
    }

    @Test
    void aUserWhoMayNotWriteTheTablesIsToldAtOnce() throws SQLException {
        assumeTrue(
                database.count("pg_user WHERE usename = current_user AND usesuper") == 1,
                "Changing role needs a superuser");
        try (Connection connection = database.connect()) {
            new Script().execute("SET ROLE pg_read_all_data").run(connection);

            assertThatThrownBy(() -> Tables.setUp(connection, null)).hasMessageContaining("may not read and write");
        }
    }

    @Test
    void readsManyKeysInOneRequestAndMergesWaitingCommits() throws IOException {
        try (Relay relay = new Relay(database.url());
                Store remote = relay.open()) {
            List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 200)
                    .mapToObj(i -> remote.commit(increment()))
                    .toList();
            outcomes.forEach(CompletableFuture::join);
            remote.getAll(
                    SHARD,
                    IntStream.range(0, 50).mapToObj(i -> bytes("wanted" + i)).toList());

            assertThat(relay.requestsWith("the log entry")).isBetween(1L, 100L);
            assertThat(relay.requestsWith("wanted")).isEqualTo(1);
        }
    }

    @Test
    void twoServersThatMixShardsInTheirGroupsKeepEachShardsCountAndSequence() {
        try (Store other = database.open()) {
            IntStream.range(0, 400)
                    .mapToObj(i -> (i % 2 == 0 ? store : other).commit(increment(SHARD + i / 2 % 8)))
                    .toList()
                    .forEach(CompletableFuture::join);
            for (long shard = SHARD; shard < SHARD + 8; shard++) {
                assertThat(Counter.decode(store.get(shard, bytes("n"))).count()).isEqualTo(50);
                assertThat(store.sequence(shard)).isEqualTo(50);
            }
        }
    }

    @Test
    void snapshotsGiveTheirConnectionsBack() {
        put("a", "1");
        for (int round = 0; round < 100; round++) {
            Snapshot snapshot = store.snapshot();
            assertThat(snapshot.get(SHARD, bytes("a"))).isEqualTo(bytes("1"));
            snapshot.close();
            assertFails(CoreException.Kind.CONFLICT, () -> snapshot.get(SHARD, bytes("a")));
        }
    }

    @Test
    void reclaimingDeletesWhatWasDiscardedAndNothingElse() {
        Commit fill = increment();
        IntStream.range(0, 12_000).forEach(i -> fill.shard(OTHER_SHARD).put(bytes("k" + i), bytes("v")));
        store.commit(fill).join();
        Commit drop = new Commit();
        drop.shard(OTHER_SHARD).discardRange(Commit.WHOLE_SHARD);
        store.commit(drop).join();

        store.reclaimDiscarded();

        assertThat(database.count("pentacosm_kv WHERE shard <> " + SHARD)).isZero();
        assertThat(database.count("pentacosm_head")).isEqualTo(1);
        assertThat(count(store)).isEqualTo(1);
    }

    private static Commit increment() {
        return increment(SHARD);
    }

    private static Commit increment(long shard) {
        Commit commit = new Commit();
        commit.shard(shard)
                .add(new ShardWrite.Addition(bytes("n"), new Counter(1, 0), Long.MAX_VALUE))
                .change(new ShardWrite.Change(bytes("L"), bytes("the log entry"), null));
        return commit;
    }

    private static long count(Store store) {
        return Counter.decode(store.get(SHARD, bytes("n"))).count();
    }
}

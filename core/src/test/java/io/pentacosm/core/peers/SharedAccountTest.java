package io.pentacosm.core.peers;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Container;
import io.pentacosm.core.TestAccount;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.Catalog;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.postgres.TestDatabase;
import io.pentacosm.core.throughput.Limiter;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two servers on one store. The first to start holds the lease. */
@Tag("postgresql")
@Timeout(120)
class SharedAccountTest {
    private final TestDatabase database = new TestDatabase();
    private final TestAccount leader = start();
    private final TestAccount follower = start();

    private TestAccount start() {
        return new TestAccount(
                settings -> settings.withShards(8).withMaintenancePeriod(Duration.ofMillis(100)), database::open);
    }

    @AfterEach
    void stop() {
        follower.close();
        leader.close();
        database.close();
    }

    @Test
    void writersOfOneItemOnBothServersLoseNoUpdate() {
        Container here = leader.container(BY_PK);
        upsert(here, key("p", "a"), "{n: 0}");

        IntStream.range(0, 100)
                .mapToObj(i -> (i % 2 == 0 ? here : follower.reopened(here))
                        .write(
                                key("p", "a"),
                                new Meter(),
                                writer -> writer.replace(
                                        key("p", "a"),
                                        null,
                                        old -> TestAccount.draft("{n: "
                                                + (old.body().getInt32("n").getValue() + 1) + "}"))))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(TestAccount.get(here, key("p", "a")).body().getInt32("n").getValue())
                .isEqualTo(100);
    }

    @Test
    void afterARunOfInsertsAWriteStillMeetsWhatTheOtherServerStored() {
        Container here = leader.container(BY_PK);
        ItemKey taken = key("p", "taken");
        upsert(follower.reopened(here), taken, "{n: 1}");
        Runnable inserts = () -> IntStream.range(0, 20)
                .forEach(i -> upsert(here, key("p", UUID.randomUUID().toString()), "{n: 0}"));

        inserts.run();
        assertFails(
                CoreException.Kind.ALREADY_EXISTS,
                () -> TestAccount.write(here, taken, writer -> writer.create(taken, TestAccount.draft("{n: 2}"))));
        inserts.run();
        assertFails(
                CoreException.Kind.ALREADY_EXISTS,
                () -> TestAccount.write(here, taken, writer -> writer.create(taken, TestAccount.draft("{unseen: 2}"))));
        assertThat(here.definition().fields()).doesNotContainKey("unseen");
        inserts.run();
        assertThat(TestAccount.write(here, taken, writer -> writer.upsert(taken, TestAccount.draft("{n: 3}")))
                        .before())
                .isNotNull();
        inserts.run();
        TestAccount.delete(here, taken);

        assertThat(here.reader(Meter.exempt()).count()).isEqualTo(80);
        assertThat(leader.account().check().problems()).isEmpty();
    }

    @Test
    void aReaderWakesAtTheOtherServersWrite() {
        Container here = leader.container(BY_PK);
        CompletableFuture<?>[] waits = IntStream.range(0, 8)
                .mapToObj(shard -> follower.reopened(here).changes().whenPast(shard, 0))
                .toArray(CompletableFuture[]::new);
        assertThat(CompletableFuture.anyOf(waits)).isNotDone();

        upsert(here, key("p", "a"), "{}");

        assertThat(CompletableFuture.anyOf(waits).join()).isEqualTo(true);
    }

    @Test
    void theLeaderBuildsIndexesAndMakesCopiesThatTheOtherAskedFor() throws InterruptedException {
        Container source = follower.container(BY_PK);
        Container target = follower.container(BY_PK);
        upsert(source, key("p", "a"), "{n: 1}");
        upsert(source, key("p", "b"), "{n: 1}");
        IndexDefinition index = IndexDefinition.ascending("n", FieldPath.of("n"));

        assertFails(
                CoreException.Kind.UNIQUE_VIOLATION,
                () -> CoreException.await(source.indexesBuilt(
                        source.alter(
                                settings -> settings.withIndex(index.unique(IndexDefinition.Uniqueness.PARTITION))),
                        any -> true)));
        source.indexesBuilt(source.alter(settings -> settings.withIndex(index)), any -> true)
                .join();
        follower.account().startCopy(source, target);
        await(() -> follower.account().copyProgress(target).done());

        assertThat(target.reader(Meter.exempt()).count()).isEqualTo(2);
        assertThat(follower.account().check().problems()).isEmpty();
    }

    @Test
    void theLeaseOnExpiryPassesOn() throws InterruptedException {
        Container container = follower.container(BY_PK.withExpiry(new ExpiryRules(10, List.of())));
        upsert(container, key("p", "a"), "{}");
        follower.advance(Duration.ofMinutes(1));

        leader.close();
        await(() -> IntStream.range(0, 8).mapToLong(container.changes()::now).sum() == 2);
        leader.restart();

        assertThat(TestAccount.get(leader.reopened(container), key("p", "a"))).isNull();
    }

    @Test
    void oneServerLeadsAndASilentOneIsReplaced() throws InterruptedException {
        try (TestDatabase empty = new TestDatabase();
                Store store = empty.open()) {
            Roster roster = new Roster(store);
            roster.put(new Roster.Member("silent", 1, 0));
            roster.succeed(null, "silent");
            Catalog catalog = new Catalog(store, (before, after, commit) -> {}, () -> 0);
            Limiter limiter = new Limiter(catalog, AccountSettings.defaults());

            try (Peers first = Peers.join(store, catalog, limiter);
                    Peers second = Peers.join(store, catalog, limiter)) {
                await(() -> first.leads() || second.leads());

                assertThat(first.leads() && second.leads()).isFalse();
                assertThat(roster.members()).map(Roster.Member::name).doesNotContain("silent");
            }
        }
    }

    @Test
    void eachServerGetsAShareOfTheThroughput() {
        Container container = follower.container(BY_PK.withThroughput(Throughput.manual(800)));
        int served = 0;
        try {
            for (; served < 1000; served++) {
                container.reader(new Meter()).get(key("p", "a"));
            }
        } catch (CoreException throttled) {
            assertThat(throttled.kind()).isEqualTo(CoreException.Kind.THROTTLED);
        }

        // The clock stands still, a read costs one unit, and 8 partitions on 2 servers share the 800.
        assertThat(served).isEqualTo(50);
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(20);
        }
    }
}

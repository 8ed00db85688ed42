package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.draft;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static io.pentacosm.core.TestAccount.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WatchedStore;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.value.FieldPath;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Something changes between two of an operation's steps, and the operation must not act on what it saw before. */
@Timeout(120)
class InterleavingTest {
    private static final ItemKey A = key("p", "a");
    private static final ItemKey B = key("p", "b");
    private static final IndexDefinition UNIQUE =
            IndexDefinition.ascending("n", FieldPath.of("n")).unique(IndexDefinition.Uniqueness.PARTITION);

    private final AtomicBoolean interrupted = new AtomicBoolean();
    private volatile Predicate<Object[]> interruptsAt = arguments -> false;
    private volatile Runnable interruption = () -> {};
    private final TestAccount test =
            new TestAccount(UnaryOperator.identity(), () -> interruptible(RocksStore.inMemory()));

    @AfterEach
    void stop() {
        test.close();
    }

    @Test
    void aUniqueIndexIsBuiltWhileAValuePassesFromOneItemToAnother() {
        Container container = test.container(BY_PK);
        upsert(container, A, "{n: 1}");
        interruption = () -> {
            upsert(container, A, "{n: 2}");
            upsert(container, B, "{n: 1}");
        };
        interruptsAt =
                arguments -> arguments.length == 2 && arguments[1] instanceof byte[] key && Space.UNIQUE.holds(key);

        CoreException.await(
                container.indexesBuilt(container.alter(settings -> settings.withIndex(UNIQUE)), any -> true));

        assertThat(interrupted).isTrue();
        assertThat(container.settings().indexes()).contains(UNIQUE);
        assertThat(container.check().problems()).isEmpty();
    }

    @Test
    void aWriteIsNotRefusedForAStateThatNeverWas() {
        Container container = test.container(BY_PK.withIndex(UNIQUE));
        upsert(container, A, "{n: 1}");

        write(container, A, writer -> {
            int n = writer.get(A).body().getInt32("n").getValue();
            once(() -> writeBoth(container, "{n: 5}", "{n: 2}"));
            return writer.upsert(A, draft("{n: %d}".formatted(n + 1)));
        });

        assertThat(get(container, A).body().getInt32("n").getValue()).isEqualTo(6);
    }

    @Test
    void workThatWritesNothingAnswersFromOneState() {
        Container container = test.container(BY_PK);
        writeBoth(container, "{n: 10}", "{n: 0}");

        int sum = write(container, A, writer -> {
            int first = writer.get(A).body().getInt32("n").getValue();
            once(() -> writeBoth(container, "{n: 0}", "{n: 10}"));
            return first + writer.get(B).body().getInt32("n").getValue();
        });

        assertThat(sum).isEqualTo(10);
    }

    @Test
    void aContainerThatGetsItsNameAtTheLastMomentIsNotDroppedAsAbandoned() {
        Database database = test.account().ensureDatabase("db");
        Container container = database.createUnnamedContainer(BY_PK);
        test.advance(Duration.ofHours(1));
        interruption = () -> container.rename(database, "named", false);
        Thread caller = Thread.currentThread();
        interruptsAt = arguments -> Thread.currentThread().equals(caller) && arguments[0].equals(CatalogKeys.SHARD);

        test.account().maintain();

        assertThat(database.findContainer("named")).isNotNull();
    }

    @Test
    void anExpiryRuleThatIsGoneDoesNotEndWhatAClockThatIsBehindWrites() {
        var byDate = new ExpiryRules(null, List.of(new ExpiryRules.ByField("at", FieldPath.of("at"), 1, null)));
        Container container = test.container(BY_PK.withExpiry(byDate));
        // The old rule is on record until the expiry queue has been built again, so the write interrupts that.
        interruption = () -> {
            test.advance(Duration.ofSeconds(-1));
            upsert(container, A, "{at: {$date: '2020-01-01T00:00:00Z'}}");
        };
        interruptsAt =
                arguments -> arguments.length == 2 && arguments[1] instanceof byte[] key && Space.BACKFILL.holds(key);
        test.advance(Duration.ofSeconds(1));

        CoreException.await(container.indexesBuilt(
                container.alter(settings -> settings.withExpiry(ExpiryRules.NONE)), any -> true));

        assertThat(get(container, A)).isNotNull();
    }

    @Test
    void aCopyThatIsStartedAgainAsItEndsTakesInTheLastWrite() throws InterruptedException {
        Container source = test.container(BY_PK);
        Container target = test.container(BY_PK);
        upsert(source, A, "{n: 1}");
        interruption = () -> {
            upsert(source, A, "{n: 2}");
            test.account().startCopy(source, target);
        };
        // Only the last step writes no item.
        interruptsAt = arguments -> Thread.currentThread().getName().equals("pentacosm-jobs")
                && arguments[0] instanceof Commit commit
                && commit.shards().keySet().equals(Set.of(CatalogKeys.SHARD));

        test.account().startCopy(source, target);
        while (!test.account().copyProgress(target).done()) {
            Thread.sleep(10);
        }

        assertThat(get(target, A).body().getInt32("n").getValue()).isEqualTo(2);
    }

    /** In a transaction, which does not queue behind the write that it interrupts. */
    private void writeBoth(Container container, String a, String b) {
        test.account().transact(test.account().meter(), transaction -> {
            transaction.on(container).upsert(A, draft(a));
            return transaction.on(container).upsert(B, draft(b));
        });
    }

    private void once(Runnable action) {
        if (!interrupted.getAndSet(true)) {
            action.run();
        }
    }

    private Store interruptible(Store store) {
        return WatchedStore.of(store, (method, arguments) -> {
            if (arguments.length > 0 && interruptsAt.test(arguments)) {
                once(interruption);
            }
        });
    }
}

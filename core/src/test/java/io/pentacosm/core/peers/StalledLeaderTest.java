package io.pentacosm.core.peers;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Container;
import io.pentacosm.core.TestAccount;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WatchedStore;
import io.pentacosm.core.store.postgres.TestDatabase;
import io.pentacosm.core.value.FieldPath;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The server with the lease stands still in the middle of a job's step, and finishes it after the other has taken over. */
@Tag("postgresql")
@Timeout(120)
class StalledLeaderTest {
    private static final ItemKey KEY = key("p", "a");

    private final CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();

    /** Judges the arguments of a call of the leader's store. From the first that fits, all of its calls wait. */
    private volatile Predicate<Object[]> stallsAt = arguments -> false;

    private final TestDatabase database = new TestDatabase();
    private final TestAccount leader = new TestAccount(StalledLeaderTest::settings, () -> stalling(database.open()));
    private final TestAccount follower = new TestAccount(StalledLeaderTest::settings, database::open);

    @AfterEach
    void stop() {
        resumeLeader();
        follower.close();
        database.close();
    }

    @Test
    void aCopyKeepsTheLaterVersion() throws InterruptedException, ExecutionException {
        Container source = follower.container(BY_PK);
        Container target = follower.container(BY_PK);
        Item first = upsert(source, KEY, "{n: 1}");
        // It has read the source's item by the time that it looks for the target's.
        stallsAt = arguments -> target.definition().shards().contains(arguments[0])
                && Arrays.stream(arguments)
                        .anyMatch(key ->
                                key instanceof byte[] bytes && Arrays.equals(bytes, Space.numberKey(first.number())));

        follower.account().startCopy(source, target);
        stalled.get();
        upsert(source, KEY, "{n: 2}");
        while (!follower.account().copyProgress(target).done()) {
            Thread.sleep(20);
        }
        resumeLeader();

        assertThat(TestAccount.get(target, KEY).body().getInt32("n").getValue()).isEqualTo(2);
        assertThat(follower.account().check().problems()).isEmpty();
    }

    @Test
    void anIndexGetsNoEntryForAValueThatIsGone() throws InterruptedException, ExecutionException {
        Container container = follower.container(BY_PK);
        upsert(container, KEY, "{n: 1}");
        stallAtWriteTo(container);

        var built = container.indexesBuilt(
                container.alter(settings -> settings.withIndex(IndexDefinition.ascending("n", FieldPath.of("n")))),
                any -> true);
        stalled.get();
        upsert(container, KEY, "{n: 2}");
        built.get();
        resumeLeader();

        assertThat(follower.account().check().problems()).isEmpty();
    }

    @Test
    void expiryLeavesAnItemThatWasWrittenAgain() throws InterruptedException, ExecutionException {
        Container container = follower.container(BY_PK.withExpiry(new ExpiryRules(10, List.of())));
        upsert(container, KEY, "{n: 1}");
        stallAtWriteTo(container);

        follower.advance(Duration.ofMinutes(1));
        leader.advance(Duration.ofMinutes(1));
        stalled.get();
        upsert(container, KEY, "{n: 2}");
        resumeLeader();

        assertThat(TestAccount.get(container, KEY).body().getInt32("n").getValue())
                .isEqualTo(2);
        assertThat(follower.account().check().problems()).isEmpty();
    }

    @Test
    void aUniqueIndexThatItsSuccessorBuiltIsKept() throws InterruptedException, ExecutionException {
        Container container = follower.container(BY_PK);
        upsert(container, KEY, "{n: 1}");
        upsert(container, key("p", "b"), "{n: 1}");
        // It has met the duplicate, and is about to record why it gives up.
        stallsAt = arguments -> Arrays.stream(arguments)
                .anyMatch(key -> key instanceof byte[] bytes && new String(bytes, UTF_8).contains("index failure"));
        var unique = IndexDefinition.ascending("n", FieldPath.of("n")).unique(IndexDefinition.Uniqueness.PARTITION);

        var built = container.indexesBuilt(container.alter(settings -> settings.withIndex(unique)), any -> true);
        stalled.get();
        upsert(container, KEY, "{n: 2}");
        built.get();
        resumeLeader();

        assertThat(container.alter(settings -> settings).settings().indexes()).contains(unique);
    }

    private void stallAtWriteTo(Container container) {
        stallsAt = arguments -> arguments[0] instanceof Commit commit
                && !Collections.disjoint(
                        commit.shards().keySet(), container.definition().shards());
    }

    /** Closing waits for the step under way. */
    private void resumeLeader() {
        if (resumed.complete(true)) {
            leader.close();
        }
    }

    private Store stalling(Store store) {
        return WatchedStore.of(store, (method, arguments) -> {
            if (stalled.isDone() || (arguments.length > 0 && stallsAt.test(arguments))) {
                stalled.complete(true);
                resumed.join();
            }
        });
    }

    private static AccountSettings settings(AccountSettings defaults) {
        return defaults.withMaintenancePeriod(Duration.ofMillis(100));
    }
}

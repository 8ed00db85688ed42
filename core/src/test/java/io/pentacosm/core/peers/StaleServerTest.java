package io.pentacosm.core.peers;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static io.pentacosm.core.error.CoreException.Kind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Container;
import io.pentacosm.core.TestAccount;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WatchedStore;
import io.pentacosm.core.store.postgres.TestDatabase;
import io.pentacosm.core.throughput.Meter;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One server's heartbeat stands still, so the other changes definitions without it, and it then gets requests. */
@Tag("postgresql")
@Timeout(120)
class StaleServerTest {
    private static final ItemKey KEY = key("p", "a");
    private static final long ROSTER_SHARD = 1;

    private final CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private volatile boolean stalls;

    private final TestDatabase database = new TestDatabase();
    private final TestAccount stale = new TestAccount(UnaryOperator.identity(), () -> stalling(database.open()));
    private final TestAccount other = new TestAccount(UnaryOperator.identity(), database::open);

    @AfterEach
    void stop() {
        resumed.complete(true);
        stale.close();
        other.close();
        database.close();
    }

    @Test
    void itServesNothingUnderANameThatHasPassedToAnotherContainer() {
        Container old = stale.container(BY_PK);
        String name = old.name();
        upsert(old, KEY, "{n: 1}");
        stallHeartbeat();
        Container renamed = other.reopened(old);
        renamed.rename(renamed.database(), "archive", false);
        upsert(renamed.database().createContainer(name, BY_PK), KEY, "{n: 2}");

        Container found = stale.account().container("db", name);

        assertFails(UNAVAILABLE, () -> upsert(found, KEY, "{n: 3}"));
        assertFails(UNAVAILABLE, () -> get(found, KEY));
        assertFails(UNAVAILABLE, () -> found.changes().latest(FeedScope.ofShard(0), 0, 1, new Meter()));
    }

    @Test
    void itDoesNotDenyWhatWasMadeWithoutIt() {
        stale.account().ensureDatabase("db");
        stallHeartbeat();
        other.account().database("db").createContainer("new", BY_PK);
        other.account().ensureDatabase("new").createContainer("c", BY_PK);

        assertFails(UNAVAILABLE, () -> stale.account().findContainer("db", "new"));
        assertFails(UNAVAILABLE, () -> stale.account().findContainer("new", "c"));
        assertFails(UNAVAILABLE, () -> stale.account().database("new"));
    }

    @Test
    void itGoesOnServingIfNothingWasChanged() throws InterruptedException {
        Container container = stale.container(BY_PK);
        stallHeartbeat();
        Thread.sleep(Heartbeat.LEASE.toMillis());

        upsert(container, KEY, "{n: 1}");

        assertThat(get(container, KEY).body().getInt32("n").getValue()).isEqualTo(1);
    }

    private void stallHeartbeat() {
        stalls = true;
        stalled.join();
    }

    private Store stalling(Store store) {
        return WatchedStore.of(store, (method, arguments) -> {
            if (stalls
                    && arguments.length > 0
                    && arguments[0] instanceof Commit commit
                    && commit.shards().containsKey(ROSTER_SHARD)) {
                stalled.complete(true);
                resumed.join();
            }
        });
    }
}

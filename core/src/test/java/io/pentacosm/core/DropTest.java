package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.error.CoreException.Kind;
import io.pentacosm.core.feed.AccountHistory;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.StoreReader;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a dropped container leaves in the store, and for how long. */
class DropTest {
    @AutoClose
    private final TestAccount test = new TestAccount();

    private final Container container = test.container(BY_PK);

    @Test
    void aSmallContainerStaysForItsRetentionAndThenLeavesOnlyItsEnd() {
        long shard = container.definition().shard(0);
        upsert(container, key("p", "ada"), "{n: 1}");
        container.drop();

        maintainAfter(Duration.ofMinutes(59));
        assertThat(trail().changes()).isNotNull();

        maintainAfter(Duration.ofMinutes(2));
        assertThat(trail().changes()).isNull();
        assertThat(trail().ends()).containsOnlyOnce(1L);
        assertThat(entriesOf(shard)).isEmpty();
    }

    @Test
    void anAbandonedUnnamedContainerLeavesNothing() {
        Database database = container.database();
        // The first write reserves item numbers in the catalog's shard.
        upsert(container, key("p", "bob"), "{n: 1}");
        int catalogEntries = entriesOf(CatalogKeys.SHARD).size();
        Container unnamed = database.createUnnamedContainer(BY_PK);
        long shard = unnamed.definition().shard(0);
        upsert(unnamed, key("p", "ada"), "{n: 1}");
        assertThat(database.containers()).hasSize(1);

        maintainAfter(Duration.ofMinutes(6));

        assertThat(entriesOf(shard)).isEmpty();
        assertThat(entriesOf(CatalogKeys.SHARD)).hasSize(catalogEntries);
    }

    @Test
    void aContainerThatHasReplacedAnotherIsNotDroppedByItsFormerName() {
        String name = container.name();
        Database database = container.database();
        Container staging = database.createContainer("staging", BY_PK);
        assertFails(Kind.ALREADY_EXISTS, () -> staging.replace(name, BY_PK.withHistory(Duration.ofDays(1))));

        staging.replace(name, BY_PK);
        staging.dropIfNamed("staging");

        assertThat(database.containers()).extracting(Container::id).containsExactly(staging.id());
        staging.dropIfNamed(name);
        assertThat(database.containers()).isEmpty();
    }

    private void maintainAfter(Duration time) {
        test.advance(time);
        test.account().maintain();
    }

    private AccountHistory.Trail trail() {
        return test.account().history().trailOf(container.id(), true);
    }

    private List<StoreReader.Entry> entriesOf(long shard) {
        return test.account()
                .engine()
                .store()
                .scan(shard, Commit.WHOLE_SHARD, false, 100)
                .entries();
    }
}

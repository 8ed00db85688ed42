package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.jobs.CopyProgress;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest {
    private static final ContainerSettings BY_CITY = ContainerSettings.of(
                    KeyLayout.hashed(List.of(FieldPath.of("city")), 2))
            .withIndex(IndexDefinition.automatic());

    @TempDir
    Path folder;

    @Test
    void aCopyFollowsWritesMadeMeanwhileAndOutlastsARestart() {
        try (TestAccount test = new TestAccount(settings -> settings.withShards(2), () -> RocksStore.open(folder))) {
            Container made = test.container(BY_PK);
            Container empty = test.container(BY_CITY);
            test.account()
                    .transact(
                            new Meter(),
                            transaction -> IntStream.range(0, 2000)
                                    .mapToObj(i -> transaction
                                            .on(made)
                                            .create(key("p" + i, "i" + i), TestAccount.draft("{city: 'a'}")))
                                    .toList());
            test.account().startCopy(made, empty);
            test.restart();
            Container source = test.reopened(made);
            Container target = test.reopened(empty);

            for (int i = 0; i < 100; i++) {
                upsert(source, key("p" + i, "i" + i), "{city: 'b'}");
                TestAccount.delete(source, key("p" + (i + 100), "i" + (i + 100)));
            }
            assertThat(finished(test, target).done()).isTrue();
            test.account().startCopy(source, target);

            assertThat(finished(test, target)).isEqualTo(new CopyProgress(source.id(), 1900, 1900, true, null));
            assertThat(contents(target)).isEqualTo(contents(source));
            assertThat(test.account().check().problems()).isEmpty();
        }
    }

    @Test
    void aCopyUnderTheSameKeyTakesEveryHiddenItem() {
        try (TestAccount test = new TestAccount(settings -> settings.withShards(3), RocksStore::inMemory)) {
            Container source = test.container(BY_PK);
            Container target = test.container(BY_PK);
            for (int i = 0; i < 600; i++) {
                upsert(source, ItemKey.hidden(Key.of("p" + i), Key.of("own")), "{n: 1}");
            }

            test.account().startCopy(source, target);

            assertThat(finished(test, target).done()).isTrue();
            assertThat(target.reader(new Meter()).select(Selection.all().ofHiddenItems()).stream())
                    .hasSize(600);
            assertThat(test.account().check().problems()).isEmpty();
        }
    }

    @Test
    void aLaterRunRemovesTheHiddenItemsThatTheSourceLostButNotTheTargetsOwn() {
        try (TestAccount test = new TestAccount(settings -> settings.withShards(3), RocksStore::inMemory)) {
            Container source = test.container(BY_PK);
            Container target = test.container(BY_PK);
            List<ItemKey> keys = IntStream.range(0, 601)
                    .mapToObj(i -> ItemKey.hidden(Key.of("p" + i), Key.of("own")))
                    .toList();
            List<ItemKey> copied = keys.subList(0, 600);
            copied.forEach(key -> upsert(source, key, "{n: 1}"));
            test.account().startCopy(source, target);
            assertThat(finished(test, target).done()).isTrue();

            copied.subList(1, 600).forEach(key -> TestAccount.delete(source, key));
            upsert(target, keys.get(1), "{n: 2}");
            upsert(target, keys.get(600), "{n: 2}");
            test.account().startCopy(source, target);

            assertThat(finished(test, target).done()).isTrue();
            assertThat(target.reader(new Meter()).select(Selection.all().ofHiddenItems()).stream())
                    .extracting(item -> item.key().partition())
                    .containsExactlyInAnyOrder(Key.of("p0"), Key.of("p1"), Key.of("p600"));
        }
    }

    @Test
    void twoItemsThatWouldShareAKeyStopTheCopy() {
        try (TestAccount test = new TestAccount()) {
            Container source = test.container(BY_PK);
            Container target = test.container(BY_CITY);
            upsert(source, key("p", "ada"), "{city: 'a'}");
            upsert(source, key("q", "ada"), "{city: 'a'}");

            test.account().startCopy(source, target);

            assertThat(finished(test, target).failure()).contains("Two items have the id 'ada'");
        }
    }

    private static CopyProgress finished(TestAccount test, Container target) {
        CopyProgress progress = test.account().copyProgress(target);
        while (!progress.done() && progress.failure() == null) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
            progress = test.account().copyProgress(target);
        }
        return progress;
    }

    private static Map<Key, String> contents(Container container) {
        return container.reader(new Meter()).select(Selection.all()).stream()
                .collect(Collectors.toMap(
                        item -> item.key().id(), item -> item.body().toJson()));
    }
}

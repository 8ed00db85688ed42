package io.pentacosm.core.jobs;

import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Container;
import io.pentacosm.core.TestAccount;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.WatchedStore;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.value.FieldPath;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class BackfillsTest {
    private static final int MAX_APPENDED = 100;

    private volatile Runnable beforeScan = () -> {};

    @Test
    void aBuildDoesNotFollowAWriterThatKeepsAppending() {
        try (TestAccount test = new TestAccount(UnaryOperator.identity(), this::watchedStore)) {
            Container container = test.container(TestAccount.BY_PK);
            upsert(container, key("p", "0"), "{n: 0}");
            AtomicInteger appended = new AtomicInteger();
            beforeScan = () -> {
                if (appended.get() < MAX_APPENDED) {
                    upsert(container, key("p", "%03d".formatted(appended.incrementAndGet())), "{n: 1}");
                }
            };

            IndexDefinition index = IndexDefinition.ascending("n", FieldPath.of("n"));
            container
                    .indexesBuilt(container.alter(settings -> settings.withIndex(index)), any -> true)
                    .join();
            beforeScan = () -> {};

            assertThat(appended).hasValueBetween(1, MAX_APPENDED - 1);
            assertThat(test.account().check().problems()).isEmpty();
        }
    }

    private Store watchedStore() {
        Store store = RocksStore.inMemory();
        return WatchedStore.of(store, (method, arguments) -> {
            if (method.equals("scan")) {
                beforeScan.run();
            }
        });
    }
}

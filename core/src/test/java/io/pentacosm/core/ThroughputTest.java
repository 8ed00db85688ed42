package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.Consistency;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.error.CoreException.Kind;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThroughputTest {
    private static final ItemKey ADA = key("p", "ada");
    private static final ContainerSettings SLOW = BY_PK.withThroughput(Throughput.manual(400));

    private final TestAccount test = new TestAccount();

    @AfterEach
    void close() {
        test.close();
    }

    /** The figures are those of Microsoft's article on request costs. */
    @Test
    void chargesAreTheDocumentedOnes() {
        Container container = test.container(BY_PK);

        assertThat(charge(container, writer -> writer.create(ADA, ofSize(1024))))
                .isEqualTo(5.5);
        assertThat(charge(container, writer -> writer.get(ADA))).isEqualTo(1);
        assertThat(charge(container, writer -> writer.upsert(ADA, ofSize(1024))))
                .isEqualTo(11);
        charge(container, writer -> writer.upsert(ADA, ofSize(100 * 1024)));
        assertThat(charge(container, writer -> writer.get(ADA))).isEqualTo(10);
        Meter strong = new Meter().consistency(Consistency.STRONG);
        container.reader(strong).get(ADA);
        assertThat(strong.charge()).isEqualTo(20);
    }

    @Test
    void aThrottledWriteChangesNothingAndSucceedsAfterItsWait() {
        Container container = test.container(SLOW);
        int admitted = writeUntilThrottled(container, "p");
        assertThat(admitted).isEqualTo((int) Math.ceil(400 / 5.5));

        CoreException throttled = catchThrowableOfType(CoreException.class, () -> upsert(container, ADA, "{}"));
        assertThat(get(container, ADA)).isNull();
        test.advance(throttled.retryAfter());
        assertThat(upsert(container, ADA, "{}")).isNotNull();
    }

    @Test
    void aHotPartitionIsThrottledAlone() {
        Container container = test.container(BY_PK.withThroughput(Throughput.manual(10_100)));
        Partitions partitions = container.partitions();
        String cold = IntStream.range(0, 99)
                .mapToObj(i -> "k" + i)
                .filter(key -> !partitions.of(Key.of(key)).equals(partitions.of(Key.of("p"))))
                .findFirst()
                .orElseThrow();

        assertThat(writeUntilThrottled(container, "p")).isEqualTo((int) Math.ceil(5050 / 5.5));
        assertThat(upsert(container, key(cold, "a"), "{}")).isNotNull();
    }

    @Test
    void noThrottlingTurnsEnforcementOff() {
        try (TestAccount free = new TestAccount(settings -> settings.withThrottling(false), RocksStore::inMemory)) {
            assertThat(writeUntilThrottled(free.container(SLOW), "p")).isEqualTo(1000);
        }
    }

    @Test
    void upTo25ContainersShareADatabasesThroughputAndNeverSwitch() {
        Database database = test.account()
                .createDatabase("shared", DatabaseSettings.defaults().withThroughput(Throughput.manual(400)));
        List<Container> sharing = IntStream.range(0, 25)
                .mapToObj(i -> database.createContainer("c" + i, BY_PK))
                .toList();
        Container dedicated = database.createContainer("own", SLOW);

        assertFails(Kind.INVALID, () -> database.createContainer("c25", BY_PK));
        assertFails(Kind.INVALID, () -> sharing.get(0).alter(settings -> SLOW));
        assertFails(Kind.INVALID, () -> dedicated.alter(settings -> BY_PK));
        writeUntilThrottled(sharing.get(0), "p");
        assertFails(Kind.THROTTLED, () -> upsert(sharing.get(1), ADA, "{}"));
        assertThat(upsert(dedicated, ADA, "{}")).isNotNull();
    }

    @Test
    void raisingThroughputSplitsAndSetsAFloor() {
        Container container = test.container(SLOW);

        container.alter(settings -> settings.withThroughput(Throughput.manual(50_000)));

        assertThat(container.partitions().all())
                .hasSize(5)
                .allMatch(partition -> partition.parents().contains(0));
        assertFails(Kind.INVALID, () -> container.alter(settings -> SLOW));
    }

    @Test
    void aFullLogicalPartitionMayShrinkButNotGrow() {
        try (TestAccount small = new TestAccount(
                settings -> settings.withSizes(new AccountSettings.SizeLimits(1 << 20, 1 << 20, 2048)),
                RocksStore::inMemory)) {
            Container container = small.container(BY_PK);
            charge(container, writer -> writer.create(ADA, ofSize(2048)));

            assertFails(Kind.PARTITION_FULL, () -> upsert(container, key("p", "bob"), "{}"));
            upsert(container, key("q", "bob"), "{}");
            upsert(container, ADA, "{}");
            assertThat(upsert(container, key("p", "bob"), "{}")).isNotNull();
        }
    }

    @CanIgnoreReturnValue
    private static int writeUntilThrottled(Container container, String partition) {
        for (int i = 0; i < 1000; i++) {
            try {
                upsert(container, key(partition, "i" + i), "{}");
            } catch (CoreException throttled) {
                assertThat(throttled.kind()).isEqualTo(Kind.THROTTLED);
                return i;
            }
        }
        return 1000;
    }

    @CanIgnoreReturnValue
    private static double charge(Container container, Function<ItemWriter, Object> work) {
        Meter meter = new Meter();
        container.write(ADA, meter, work).join();
        return meter.charge();
    }

    private static Draft ofSize(int bytes) {
        return TestAccount.draft("{pk: 'p', s: '" + "x".repeat(bytes - 23) + "'}");
    }
}

package io.pentacosm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.bson.BsonDocument;

/** An account in memory or in a folder, with a clock that tests move. */
public final class TestAccount implements AutoCloseable {
    public static final FieldPath PK = FieldPath.of("pk");
    public static final ContainerSettings BY_PK = ContainerSettings.of(KeyLayout.hashed(List.of(PK), 2));

    private final AtomicLong nowMillis =
            new AtomicLong(Instant.parse("2030-01-01T00:00:00Z").toEpochMilli());
    private final AccountSettings settings;
    private final Supplier<Store> stores;
    private Account account;
    private int containers;

    public TestAccount() {
        this(UnaryOperator.identity(), RocksStore::inMemory);
    }

    public TestAccount(UnaryOperator<AccountSettings> change, Supplier<Store> stores) {
        InstantSource time = () -> Instant.ofEpochMilli(nowMillis.get());
        settings = change.apply(AccountSettings.defaults()
                .withClock(time.withZone(ZoneOffset.UTC))
                .withMaintenancePeriod(Duration.ofDays(1)));
        this.stores = stores;
        account = Account.open(stores.get(), settings, new Extensions());
    }

    public Account account() {
        return account;
    }

    public void restart() {
        account.close();
        account = Account.open(stores.get(), settings, new Extensions());
    }

    public Instant now() {
        return Instant.ofEpochMilli(nowMillis.get());
    }

    public void advance(Duration time) {
        nowMillis.addAndGet(time.toMillis());
    }

    public Container container(ContainerSettings containerSettings) {
        return account.ensureDatabase("db").createContainer("c" + containers++, containerSettings);
    }

    /** The same container after a restart. */
    public Container reopened(Container container) {
        return account.findContainer(container.id());
    }

    public static ItemKey key(String partition, String id) {
        return ItemKey.of(Key.of(partition), Key.of(id));
    }

    public static Draft draft(String json) {
        return Draft.of(BsonDocument.parse(json));
    }

    @CanIgnoreReturnValue
    public static <T> T write(Container container, ItemKey key, Function<ItemWriter, T> work) {
        return CoreException.await(container.write(key, new Meter(), work));
    }

    @CanIgnoreReturnValue
    public static Item upsert(Container container, ItemKey key, String json) {
        return write(container, key, writer -> writer.upsert(key, draft(json))).item();
    }

    public static void delete(Container container, ItemKey key) {
        write(container, key, writer -> writer.delete(key, null));
    }

    public static Item get(Container container, ItemKey key) {
        return container.reader(Meter.exempt()).get(key);
    }

    public static List<String> ids(Container container, Selection selection) {
        return container.reader(Meter.exempt()).select(selection).stream()
                .map(item -> container.addresses().idText(item.key().id()))
                .toList();
    }

    public static void assertFails(CoreException.Kind kind, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CoreException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    @Override
    public void close() {
        account.close();
    }
}

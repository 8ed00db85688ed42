package io.pentacosm.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import picocli.CommandLine.Command;

/** Times core's reads, without a network, as one container with every path indexed grows tenfold; then drops it. */
@Command(name = "scale", description = "Times reads at 100,000 and at 1,000,000 items, and a drop.")
final class ScaleBenchmark implements Callable<Integer> {
    private static final int BATCH = 100;
    private static final int PAGE = 100;
    private static final Duration TIME = Duration.ofSeconds(4);
    private static final Duration SETTLING_TIME = Duration.ofSeconds(10);
    private static final Order BY_F1 = new Order.ByValues(
            List.of(new IndexDefinition.Field(FieldPath.of("f1"), false)), Map.of(TermType.STRING, 0), true);

    @Override
    public Integer call() throws IOException {
        try (Scratch folder = Scratch.create();
                Account account =
                        Account.open(RocksStore.open(folder.path()), AccountSettings.defaults(), new Extensions())) {
            Container container = account.ensureDatabase("bench")
                    .createContainer(
                            "items",
                            ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.of("pk")), 2))
                                    .withIndex(IndexDefinition.automatic()));
            System.out.println(
                    "| Items | Point read, us | Indexed lookup of 10, us | First 100 of an ORDER BY, us |\n|--:|--:|--:|--:|");
            int stored = 0;
            for (int size : new int[] {100_000, 1_000_000}) {
                insert(account, container, stored, size);
                stored = size;
                Uninterruptibles.sleepUninterruptibly(SETTLING_TIME);
                measure(container.reader(Meter.exempt()), size);
            }
            drop(container, folder);
        }
        return 0;
    }

    private static void insert(Account account, Container container, int from, int to) {
        for (int start = from; start < to; start += BATCH) {
            int first = start;
            account.transact(
                    Meter.exempt(),
                    transaction -> IntStream.range(first, first + BATCH)
                            .mapToObj(item -> transaction.on(container).create(key(item), draft(item)))
                            .toList());
        }
    }

    private static void measure(ItemReader reader, int size) {
        System.out.printf(
                Locale.ROOT,
                "| %d | %.1f | %.1f | %.1f |%n",
                size,
                median(size, item -> requireNonNull(reader.get(key(item)))),
                median(
                        size,
                        item -> Items.expect(
                                reader
                                        .select(Selection.all()
                                                .where(Condition.equalTo(
                                                        FieldPath.of("f0"), new BsonString(Items.group(item)))))
                                        .stream()
                                        .count(),
                                Items.GROUP_SIZE)),
                median(size, item -> {
                    ItemCursor cursor = reader.select(Selection.all().orderedBy(BY_F1));
                    Items.expect(cursor.ordered() ? cursor.stream().limit(PAGE).count() : 0, PAGE);
                }));
    }

    private static double median(int size, IntConsumer operation) {
        Load load = new Load(1, () -> 0);
        IntConsumer onRandomItem =
                call -> operation.accept(ThreadLocalRandom.current().nextInt(size));
        load.run(onRandomItem, Integer.MAX_VALUE, TIME);
        return load.run(onRandomItem, Integer.MAX_VALUE, TIME).p50Micros();
    }

    private static void drop(Container container, Scratch folder) throws IOException {
        long before = folder.sizeInBytes();
        long start = System.nanoTime();
        container.drop();
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        while (folder.sizeInBytes() > before / 10
                && System.nanoTime() - start < Duration.ofMinutes(2).toNanos()) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
        }
        System.out.printf(
                "%nThe drop returned in %d ms. The folder went from %d MB to %d MB in %d s.%n",
                millis,
                before >> 20,
                folder.sizeInBytes() >> 20,
                Duration.ofNanos(System.nanoTime() - start).toSeconds());
    }

    private static ItemKey key(int item) {
        return ItemKey.of(Key.of(Items.id(item)), Key.of(Items.id(item)));
    }

    private static Draft draft(int item) {
        BsonDocument body = new BsonDocument();
        Items.fields(item).forEach((name, value) -> body.put(name, new BsonString(value.toString())));
        return Draft.of(body);
    }
}

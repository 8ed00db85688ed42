package io.pentacosm.bench;

import static java.util.Objects.requireNonNull;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.bson.BsonDocument;
import org.bson.BsonString;
import picocli.CommandLine.Command;

/**
 * Times reads of two containers with every path indexed, one ten times the size of the other; then drops the larger.
 * Each has a server of its own, and they take turns, so that anything else on the machine slows both alike.
 */
@Command(name = "scale", description = "Times reads at 100,000 and at 1,000,000 items, and a drop.")
final class ScaleBenchmark implements Callable<Integer> {
    private static final int BATCH = 200;
    private static final int PAGE = 100;
    private static final Duration TIME = Duration.ofSeconds(6);
    private static final Order BY_F1 = new Order.ByValues(
            List.of(new IndexDefinition.Field(FieldPath.of("f1"), false)), Map.of(TermType.STRING, 0), true);

    @Override
    public Integer call() throws IOException {
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        try (Filled large = new Filled(1_000_000);
                Filled small = new Filled(100_000)) {
            System.out.println(
                    "| Read | Through | 100,000 items, us | 1,000,000 items, us | Ratio |\n|---|---|--:|--:|--:|");
            compare("Point read | Java SDK", Filled::readThroughSdk, small, large);
            compare("Indexed lookup of 10 | Java SDK", Filled::lookUpThroughSdk, small, large);
            compare("First 100 of an ORDER BY | Java SDK", Filled::sortThroughSdk, small, large);
            compare("Point read | core", Filled::read, small, large);
            compare("Indexed lookup of 10 | core", Filled::lookUp, small, large);
            compare("First 100 of an ORDER BY | core", Filled::sort, small, large);
            large.drop();
        }
        return 0;
    }

    private static void compare(String title, Consumer<Filled> operation, Filled small, Filled large) {
        // The first round warms the compiler and the caches.
        medians(operation, List.of(small, large));
        double[] micros = medians(operation, List.of(small, large));
        System.out.printf(
                Locale.ROOT, "| %s | %.0f | %.0f | %.2f |%n", title, micros[0], micros[1], micros[1] / micros[0]);
    }

    private static double[] medians(Consumer<Filled> operation, List<Filled> containers) {
        List<Histogram> nanos =
                containers.stream().map(container -> new Histogram(3)).toList();
        long start = System.nanoTime();
        while (System.nanoTime() - start < TIME.toNanos()) {
            for (int i = 0; i < containers.size(); i++) {
                long began = System.nanoTime();
                operation.accept(containers.get(i));
                nanos.get(i).recordValue(System.nanoTime() - began);
            }
        }
        return nanos.stream()
                .mapToDouble(histogram -> histogram.getValueAtPercentile(50) / 1e3)
                .toArray();
    }

    /** A server with one container on disk. */
    private static final class Filled implements AutoCloseable {
        private final Scratch folder = Scratch.create();
        private final Pentacosm server = Pentacosm.inFolder(folder.path()).start();
        private final Container container = server.account()
                .ensureDatabase("bench")
                .createContainer(
                        "items",
                        ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.of("pk")), 2))
                                .withIndex(IndexDefinition.automatic()));
        private final CosmosClient client = new CosmosClientBuilder()
                .endpoint(server.endpoints().url(Api.NOSQL))
                .key(server.key())
                .gatewayMode()
                .buildClient();
        private final CosmosContainer remote = client.getDatabase("bench").getContainer("items");
        private final int size;

        Filled(int size) throws IOException {
            this.size = size;
            IntStream.range(0, size / BATCH)
                    .parallel()
                    .forEach(batch -> server.account()
                            .transact(
                                    Meter.exempt(),
                                    transaction -> IntStream.range(batch * BATCH, (batch + 1) * BATCH)
                                            .mapToObj(item ->
                                                    transaction.on(container).create(key(item), draft(item)))
                                            .toList()));
        }

        void readThroughSdk() {
            String id = Items.id(anyItem());
            remote.readItem(id, new PartitionKey(id), Map.class);
        }

        void lookUpThroughSdk() {
            Items.expect(
                    count(new SqlQuerySpec(
                            "SELECT * FROM c WHERE c.f0 = @group", new SqlParameter("@group", Items.group(anyItem())))),
                    Items.GROUP_SIZE);
        }

        void sortThroughSdk() {
            Items.expect(count(new SqlQuerySpec("SELECT TOP " + PAGE + " * FROM c ORDER BY c.f1")), PAGE);
        }

        void read() {
            requireNonNull(container.reader(Meter.exempt()).get(key(anyItem())));
        }

        void lookUp() {
            Condition inGroup = Condition.equalTo(FieldPath.of("f0"), new BsonString(Items.group(anyItem())));
            Items.expect(
                    container.reader(Meter.exempt()).select(Selection.all().where(inGroup)).stream()
                            .count(),
                    Items.GROUP_SIZE);
        }

        void sort() {
            ItemCursor cursor =
                    container.reader(Meter.exempt()).select(Selection.all().orderedBy(BY_F1));
            Items.expect(cursor.ordered() ? cursor.stream().limit(PAGE).count() : 0, PAGE);
        }

        void drop() throws IOException {
            long before = folder.sizeInBytes();
            long start = System.nanoTime();
            container.drop();
            long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
            while (folder.sizeInBytes() > before / 10
                    && System.nanoTime() - start < Duration.ofMinutes(1).toNanos()) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
            }
            System.out.printf(
                    "%nThe drop returned in %d ms. The folder went from %d MB to %d MB in %d s.%n",
                    millis,
                    before >> 20,
                    folder.sizeInBytes() >> 20,
                    Duration.ofNanos(System.nanoTime() - start).toSeconds());
        }

        @Override
        public void close() throws IOException {
            client.close();
            server.close();
            folder.close();
        }

        private int anyItem() {
            return ThreadLocalRandom.current().nextInt(size);
        }

        private long count(SqlQuerySpec query) {
            return remote.queryItems(query, new CosmosQueryRequestOptions(), Map.class).stream()
                    .count();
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
}

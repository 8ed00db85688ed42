package io.pentacosm.gateway.trust;

import static java.util.stream.Collectors.toMap;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;

/** Everything that a server is doing when it is killed. Each client goes on until its connection breaks. */
final class CrashLoad {
    static final String CONTAINER = "crash";
    static final String EXPIRING = "brief";
    private static final int UNITS_PER_PARTITION = 10_000;
    private static final int MAX_PARTITIONS = 100;

    private final Endpoints endpoints;
    private final Ledger ledger;
    private final int round;
    private final List<CompletableFuture<Void>> warm = new ArrayList<>();
    private final List<CompletableFuture<Void>> ended = new ArrayList<>();
    private volatile int partitions;

    /** Returns once every client has been through all its kinds of work. */
    CrashLoad(Endpoints endpoints, Ledger ledger, int round, SplittableRandom random) {
        this.endpoints = endpoints;
        this.ledger = ledger;
        this.round = round;
        for (Api api : Api.values()) {
            SplittableRandom own = random.split();
            start(api, (link, step) -> write(link, api.id() + round + "n" + step));
            start(api, (link, step) -> Bank.transfer(link, own));
        }
        start(Api.MONGO, (link, step) -> rebuildIndex(link));
        start(Api.NOSQL, (link, step) -> insertExpiring((NoSqlLink) link, step));
        start(Api.NOSQL, (link, step) -> split((NoSqlLink) link));
        warm.forEach(CompletableFuture::join);
    }

    /** Waits for the clients to notice the kill. Returns the number of physical partitions last acknowledged. */
    int awaitEnd() {
        ended.forEach(CompletableFuture::join);
        return partitions;
    }

    private void start(Api api, ObjIntConsumer<Link> work) {
        var first = new CompletableFuture<Void>();
        warm.add(first);
        ended.add(Threads.start(() -> {
            try (Link link = Link.open(api, endpoints, CONTAINER)) {
                for (int step = 0; ; step++) {
                    work.accept(link, step);
                    first.complete(null);
                }
            } catch (RuntimeException failure) {
                if (first.completeExceptionally(failure) || !(failure instanceof UncheckedIOException)) {
                    throw failure;
                }
            }
        }));
    }

    private void write(Link link, String partition) {
        Map<String, String> single = Map.of(partition, "single");
        ledger.record(single, () -> link.insert(single));
        Map<String, String> batch =
                IntStream.range(0, 4).boxed().collect(toMap(part -> partition + "-" + part, part -> "part" + part));
        ledger.record(batch, () -> link.insert(batch));
        ledger.record(Map.of(partition, "changed"), () -> link.write(partition, "changed"));
        String doomed = partition + "-0";
        ledger.record(
                Map.of(doomed, Ledger.ABSENT),
                () -> link.call(link.deleting(doomed)).done());
    }

    /** The first step finds the index that the kill interrupted. */
    private static void rebuildIndex(Link link) {
        link.call(link.query(
                        "{createIndexes: '%s', indexes: [{key: {v: 1, pk: -1}, name: 'built'}]}".formatted(CONTAINER)))
                .done();
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        link.call(link.query("{dropIndexes: '%s', index: 'built'}".formatted(CONTAINER)))
                .done();
    }

    private void insertExpiring(NoSqlLink link, int step) {
        String id = EXPIRING + "-" + round + "n" + step;
        String item = "{\"id\": \"%s\", \"pk\": \"%s\", \"v\": \"\", \"ttl\": 1}".formatted(id, EXPIRING);
        link.call(link.signed("POST", link.path() + "/docs", item, NoSqlLink.partitionHeader(id)))
                .done();
    }

    /** More throughput than the physical partitions can serve makes one split. */
    private void split(NoSqlLink link) {
        int wanted = Math.min(MAX_PARTITIONS, Contents.ranges(link).size() + 1);
        BsonDocument offer = link.call(link.signed("GET", "/offers", ""))
                .json()
                .getArray("Offers")
                .get(0)
                .asDocument();
        offer.getDocument("content").put("offerThroughput", new BsonInt32(wanted * UNITS_PER_PARTITION));
        link.call(link.signed("PUT", "/offers/" + offer.getString("id").getValue(), offer.toJson()))
                .done();
        partitions = wanted;
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(400));
    }
}

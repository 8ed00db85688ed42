package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.trust.History.Call;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two clients of each API work on the same items. For a longer search: {@code -Dtrust.histories=500}. */
class ConsistencyTest {
    private static final int HISTORIES = Integer.getInteger("trust.histories", 6);
    private static final int CLIENTS = 2 * Api.values().length;
    private static final int CALLS_PER_CLIENT = 20;
    private static final String CONTAINER = "histories";

    private interface Writing {
        void write(Link link, String id, String value);
    }

    private static List<Pentacosm> servers;

    /** On disk, where a commit takes long enough for others to overlap it. Given a store, on two gateways. */
    @BeforeAll
    static void start(@TempDir Path folder) {
        if (TestServer.hasStore()) {
            String store = TestServer.newStoreUrl();
            servers = List.of(
                    Pentacosm.onStore(store).start(), Pentacosm.onStore(store).start());
        } else {
            servers = List.of(Pentacosm.inFolder(folder).start());
        }
        NoSqlLink.createContainer(endpointsOf(0), CONTAINER);
    }

    @AfterAll
    static void stop() {
        servers.forEach(Pentacosm::close);
    }

    @Test
    void readsWritesAndSwapsOfOneItemAreLinearizable() {
        assertLinearizable("register", ConsistencyTest::api, Link::write);
    }

    /** A batch across partitions waits for a worker, so writes that arrive after it often commit before it. */
    @Test
    void aCqlWriteWithoutATimestampIsNotLostToOneThatOvertakesIt() {
        String update =
                "UPDATE " + Link.DATABASE + "." + CONTAINER + " SET v = '%2$s' WHERE pk = '%1$s' AND id = '%1$s'; ";
        assertLinearizable(
                "overtaken",
                client -> Api.CASSANDRA,
                (link, id, value) -> link.call(link.query("BEGIN BATCH " + update.formatted(id, value)
                                + update.formatted("beside" + id, value) + "APPLY BATCH"))
                        .done());
    }

    @Test
    void transfersKeepTheirSumAtEveryMoment() {
        try (Link auditor = Link.open(Api.NOSQL, endpointsOf(0), CONTAINER)) {
            Bank.open(auditor);
            CompletableFuture<Void> transfers = Threads.start(() -> Threads.run(CLIENTS, client -> {
                SplittableRandom random = new SplittableRandom(client);
                try (Link link = open(client)) {
                    for (int made = 0; made < HISTORIES; ) {
                        made += Bank.transfer(link, random) ? 1 : 0;
                    }
                }
            }));
            while (!transfers.isDone()) {
                assertThat(total(auditor)).isEqualTo(Bank.TOTAL);
            }
            transfers.join();
            assertThat(total(auditor)).isEqualTo(Bank.TOTAL);
        }
    }

    @Test
    void theSearchAcceptsAnOldValueOnlyFromAReadThatOverlapsTheWrite() {
        List<Call> writer = List.of(new Call(10, 20, "write", any -> true, "new"));
        List<Call> during = List.of(new Call(15, 30, "read", "old"::equals, null));
        List<Call> after = List.of(new Call(21, 30, "read", "old"::equals, null));
        assertThat(new History("old", List.of(writer, during)).unexplained()).isEmpty();
        assertThat(new History("old", List.of(writer, after)).unexplained()).contains(after.get(0));
    }

    @Test
    void theSearchRefusesTwoSwapsFromOneValue() {
        List<Call> one = List.of(new Call(10, 20, "swap", "old"::equals, "a"));
        List<Call> other = List.of(new Call(10, 20, "swap", "old"::equals, "b"));
        assertThat(new History("old", List.of(one, other)).unexplained()).isPresent();
    }

    private static void assertLinearizable(String name, IntFunction<Api> apiOf, Writing writing) {
        for (int number = 0; number < HISTORIES; number++) {
            History history = record(name + number, number, apiOf, writing);
            assertThat(history.unexplained().map(history::leadingUpTo))
                    .as("The calls up to the one, at 0 ns, that no order explains")
                    .isEmpty();
        }
    }

    private static History record(String id, int seed, IntFunction<Api> apiOf, Writing writing) {
        List<List<Call>> calls =
                Stream.<List<Call>>generate(ArrayList::new).limit(CLIENTS).toList();
        try (Link link = open(0)) {
            link.insert(Map.of(id, "initial"));
        }
        Threads.run(CLIENTS, client -> {
            SplittableRandom random = new SplittableRandom((long) seed * CLIENTS + client);
            try (Link link = Link.open(apiOf.apply(client), endpointsOf(client), CONTAINER)) {
                for (int count = 0; count < CALLS_PER_CLIENT; count++) {
                    String value = apiOf.apply(client).id() + client + "n" + count;
                    if (random.nextInt(4) == 0) {
                        calls.get(client).add(write(writing, link, id, value));
                    } else {
                        calls.get(client).addAll(readAndSwap(link, id, value));
                    }
                }
            }
        });
        return new History("initial", calls);
    }

    private static Call write(Writing writing, Link link, String id, String value) {
        long start = System.nanoTime();
        writing.write(link, id, value);
        return new Call(start, System.nanoTime(), "write " + value, any -> true, value);
    }

    private static List<Call> readAndSwap(Link link, String id, String value) {
        long start = System.nanoTime();
        String found = link.read(id);
        long between = System.nanoTime();
        boolean swapped = link.swap(List.of(new Link.Swap(id, found, value)));
        return List.of(
                new Call(start, between, "read " + found, found::equals, null),
                new Call(
                        between,
                        System.nanoTime(),
                        "swap %s for %s: %s".formatted(found, value, swapped),
                        held -> held.equals(found) == swapped,
                        swapped ? value : null));
    }

    private static int total(Link link) {
        return link
                .call(link.query("SELECT VALUE c.v FROM c WHERE c.pk = 'bank'"))
                .json()
                .getArray("Documents")
                .stream()
                .mapToInt(balance -> Integer.parseInt(balance.asString().getValue()))
                .sum();
    }

    private static Link open(int client) {
        return Link.open(api(client), endpointsOf(client), CONTAINER);
    }

    private static Endpoints endpointsOf(int client) {
        return servers.get(client % servers.size()).endpoints();
    }

    private static Api api(int client) {
        return List.of(Api.values()).get(client % Api.values().length);
    }
}

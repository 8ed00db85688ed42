package io.pentacosm.gateway.matrix;

import static io.pentacosm.gateway.matrix.Document.TAG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.StartException;
import io.pentacosm.gateway.support.TestServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Servers inside the test's own JVM. Each starts in a thread group of its own, which the threads it makes inherit. */
class EmbeddingTest {
    private static final int PATIENCE_MILLIS = 20_000;

    private final ThreadGroup serverThreads = new ThreadGroup("server");

    @Test
    void twoServersShareNothingAndClosingOneEndsAllItsThreads() throws InterruptedException {
        try (var other = Pentacosm.inMemory().start()) {
            try (var server = inGroup(Pentacosm.inMemory()::start)) {
                useEveryApi(server);
                assertThat(server.certificatePem()).isNotEqualTo(other.certificatePem());
                assertThat(server.key()).isNotEqualTo(other.key());
                assertThat(other.account().databases()).isEmpty();
                assertThat(liveThreads()).isNotEmpty();
            }
            assertThreadsEnd();
            useEveryApi(other);
        }
    }

    @Test
    void aFailedStartLeavesNoThread() throws InterruptedException {
        var builder = Pentacosm.inMemory().port(Api.TABLE, TestServer.shared().port(Api.TABLE));
        assertThatThrownBy(() -> inGroup(builder::start)).hasCauseInstanceOf(StartException.class);
        assertThreadsEnd();
    }

    private static void useEveryApi(Pentacosm server) {
        try (var clients = new Clients(server.endpoints())) {
            ApiClient maker = clients.of(Api.MONGO);
            Place place = maker.create("embedded", maker.layouts().get(0));
            for (Api api : List.of(Api.MONGO, Api.NOSQL, Api.CASSANDRA, Api.GREMLIN, Api.TABLE)) {
                try (View view = clients.of(api).open(place)) {
                    view.insert(view.plain(api.id()).with(TAG, api.id()));
                    assertThat(view.filter(TAG, api.id()).orElseThrow()).hasSize(1);
                }
            }
        }
    }

    private Pentacosm inGroup(Supplier<Pentacosm> start) {
        return CompletableFuture.supplyAsync(start, task -> new Thread(serverThreads, task).start())
                .join();
    }

    private void assertThreadsEnd() throws InterruptedException {
        for (Thread thread : liveThreads()) {
            thread.join(PATIENCE_MILLIS);
        }
        assertThat(liveThreads()).isEmpty();
    }

    /** The common pool and the timer of CompletableFuture are the JVM's, whoever first used them. */
    private List<Thread> liveThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> serverThreads.equals(thread.getThreadGroup()))
                .filter(thread -> Stream.of("ForkJoinPool.commonPool", "CompletableFutureDelayScheduler")
                        .noneMatch(thread.getName()::startsWith))
                .toList();
    }
}

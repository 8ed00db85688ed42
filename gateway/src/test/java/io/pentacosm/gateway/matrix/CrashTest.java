package io.pentacosm.gateway.matrix;

import static io.pentacosm.gateway.matrix.Document.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.ServerProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server with SIGKILL while all five official clients write, and looks for every acknowledged write. */
class CrashTest {
    private static final int WRITERS_PER_API = 2;
    private static final int WRITES_BEFORE_THE_KILL = 25;

    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private volatile boolean killed;

    @Test
    @Timeout(300)
    void everyAcknowledgedWriteSurvives(@TempDir Path folder) throws Exception {
        Place place;
        List<View> views = new ArrayList<>();
        ExecutorService writers = Executors.newCachedThreadPool();
        try (var server = ServerProcess.start("--data", folder.toString());
                var clients = new Clients(server.endpoints())) {
            ApiClient maker = clients.of(Api.NOSQL);
            place = maker.create("crash", maker.layouts().get(0));
            try (View view = maker.open(place)) {
                write(view, "first");
            }
            List<CompletableFuture<Void>> warm = new ArrayList<>();
            for (Api api : Clients.apis()) {
                View view = clients.of(api).open(place);
                views.add(view);
                for (int writer = 0; writer < WRITERS_PER_API; writer++) {
                    warm.add(startWriter(writers, view, api.id() + writer));
                }
            }
            warm.forEach(CompletableFuture::join);
            server.kill();
        } finally {
            killed = true;
            writers.shutdownNow();
            views.forEach(View::close);
        }

        try (var server = Pentacosm.inFolder(folder).start();
                var clients = new Clients(server.endpoints())) {
            for (Api api : Clients.apis()) {
                try (View view = clients.of(api).open(place)) {
                    assertThat(view.scan().stream().map(Document::tag))
                            .as("through %s", api)
                            .doesNotHaveDuplicates()
                            .containsAll(acknowledged);
                }
            }
        }
    }

    /** Writes until the server dies. The future completes once enough is written, or fails if a write does before. */
    private CompletableFuture<Void> startWriter(ExecutorService writers, View view, String name) {
        var warm = new CompletableFuture<Void>();
        writers.execute(() -> {
            try {
                for (int count = 1; !killed; count++) {
                    write(view, name + "n" + count);
                    if (count == WRITES_BEFORE_THE_KILL) {
                        warm.complete(null);
                    }
                }
            } catch (RuntimeException e) {
                warm.completeExceptionally(e);
            }
        });
        return warm;
    }

    private void write(View view, String key) {
        view.insert(view.plain(key).with(TAG, key));
        acknowledged.add(key);
    }
}

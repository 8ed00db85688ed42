package io.pentacosm.gateway.trust;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Clients that run side by side, a thread each. */
final class Threads {
    private Threads() {}

    static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Runs so many clients, giving each its number, and fails if any does. */
    static void run(int count, IntConsumer client) {
        List<CompletableFuture<Void>> all = IntStream.range(0, count)
                .mapToObj(number -> start(() -> client.accept(number)))
                .toList();
        CompletableFuture.allOf(all.toArray(new CompletableFuture<?>[0])).join();
    }
}

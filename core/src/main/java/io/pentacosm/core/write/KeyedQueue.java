package io.pentacosm.core.write;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs asynchronous tasks that share a key one after another, in order of arrival. */
final class KeyedQueue {
    private final Map<Object, CompletableFuture<?>> tails = new ConcurrentHashMap<>();

    /** A task that has to wait is started on the executor; the argument tells it whether it was. */
    <T extends @Nullable Object> CompletableFuture<T> run(
            Object key, Executor executor, Function<Boolean, CompletableFuture<T>> task) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        CompletableFuture<?> previous = tails.put(key, done);
        // Whatever the task throws must become its result, or the key would stay taken for good.
        CompletableFuture<T> result = previous == null
                ? CompletableFuture.completedFuture(false).thenCompose(task)
                : previous.thenComposeAsync(unused -> task.apply(true), executor);
        return result.whenComplete((value, failure) -> {
            tails.remove(key, done);
            done.complete(true);
        });
    }
}

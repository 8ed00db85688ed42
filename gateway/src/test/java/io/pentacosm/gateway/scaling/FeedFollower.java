package io.pentacosm.gateway.scaling;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.Container;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.throughput.Meter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Reads every change of a container as it comes, so that one that was shown and then lost would be noticed. */
final class FeedFollower {
    private final Container container;
    private final List<List<Change>> shards;
    private final CompletableFuture<Void> following;
    private volatile boolean stopped;

    FeedFollower(Container container) {
        this.container = container;
        shards = Stream.<List<Change>>generate(ArrayList::new)
                .limit(container.changes().shardCount())
                .toList();
        following = CompletableFuture.runAsync(this::follow, task -> new Thread(task).start());
    }

    /** Each shard's changes, up to now. */
    List<List<Change>> finish() {
        stop();
        following.join();
        catchUp();
        return shards;
    }

    void stop() {
        stopped = true;
    }

    private void follow() {
        while (!stopped) {
            try {
                catchUp();
            } catch (CoreException failure) {
                if (failure.kind() != CoreException.Kind.UNAVAILABLE) {
                    throw failure;
                }
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
    }

    private void catchUp() {
        for (int shard = 0; shard < shards.size(); shard++) {
            List<Change> seen = shards.get(shard);
            boolean more = true;
            while (more) {
                long position = seen.isEmpty() ? 0 : seen.get(seen.size() - 1).sequence();
                var page = container.changes().history(FeedScope.ofShard(shard), position, 1000, Meter.exempt());
                seen.addAll(page.changes());
                more = !page.caughtUp();
            }
        }
    }
}

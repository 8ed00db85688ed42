package io.pentacosm.gremlin.run;

import io.pentacosm.gremlin.error.GremlinException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops a request from another thread. TinkerPop's steps watch only for an interrupt, which must reach the thread while
 * it runs this request's traversal, and never while it commits or serves another.
 */
final class Brake {
    private @Nullable Thread thread;
    private @Nullable GremlinException reason;

    synchronized void pull(GremlinException why) {
        if (reason == null) {
            reason = why;
        }
        if (thread != null) {
            thread.interrupt();
        }
    }

    synchronized boolean isPulled() {
        return reason != null;
    }

    /** Runs work that the brake may interrupt. Once it is pulled, its reason is the outcome. */
    <T> T over(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    private synchronized void enter() {
        throwIfPulled();
        thread = Thread.currentThread();
    }

    private synchronized void leave() {
        thread = null;
        // An interrupt that came too late must not reach the thread's next task.
        Thread.interrupted();
        throwIfPulled();
    }

    private void throwIfPulled() {
        if (reason != null) {
            throw reason;
        }
    }
}

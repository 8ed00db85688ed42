package io.pentacosm.gateway.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The real time, for a server whose test holds one request where it reads the clock, and lets another pass it there. */
public final class InterruptingClock extends Clock {
    private record Interruption(String place, Runnable work, CompletableFuture<Void> done) {}

    private final AtomicReference<Interruption> next = new AtomicReference<>();

    /**
     * Makes the request, and runs the other work to its end when the request first reads the clock from within a class or method.
     *
     * @param place a class's simple name, or {@code Class.method}. The request must be on a worker there, not on an event loop.
     */
    public <T> T interrupt(Supplier<T> request, String place, Runnable other) {
        Interruption interruption = new Interruption(place, other, new CompletableFuture<>());
        next.set(interruption);
        try {
            return request.get();
        } finally {
            next.set(null);
            assertThat(interruption.done).as("the work within " + place).isCompleted();
        }
    }

    @Override
    public Instant instant() {
        Interruption due = next.get();
        if (due != null && isWithin(due.place) && next.compareAndSet(due, null)) {
            try {
                due.work.run();
                due.done.complete(null);
            } catch (RuntimeException failure) {
                due.done.completeExceptionally(failure);
            }
        }
        return Instant.now();
    }

    private static boolean isWithin(String place) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith("." + place)
                        || (frame.getClassName() + "." + frame.getMethodName()).endsWith("." + place)));
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}

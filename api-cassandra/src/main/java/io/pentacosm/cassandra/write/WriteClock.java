package io.pentacosm.cassandra.write;

import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** The server's time for writes, in microseconds. It never repeats or goes back. */
public final class WriteClock {
    private final Clock clock;
    private final AtomicLong last = new AtomicLong();

    public WriteClock(Clock clock) {
        this.clock = clock;
    }

    public long nextMicros() {
        Instant now = clock.instant();
        long micros = now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
        return last.updateAndGet(previous -> Math.max(previous + 1, micros));
    }
}

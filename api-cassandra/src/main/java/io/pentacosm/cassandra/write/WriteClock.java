package io.pentacosm.cassandra.write;

import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** The server's time for writes, in microseconds. It never repeats or goes back. */
public final class WriteClock {
    /** How far a client's clock may be from the server's, either way, for a write to still come after what it read. */
    private static final long CLIENT_SKEW_MICROS = 60_000_000;

    /** How far another server's clock may be ahead. A cell that is stamped later still was put in the future on purpose. */
    private static final long SERVER_SKEW_MICROS = 1_000_000;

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

    /** For a write that its client has not timed, given the newest time in the rows that it meets. */
    long forPlainWrite(long newestMicros) {
        long now = nextMicros();
        return newestMicros < now + SERVER_SKEW_MICROS ? Math.max(now, newestMicros + 1) : now;
    }

    /**
     * For a write that depends on what it has read. Some drivers' clocks count whole milliseconds, so by the server's
     * clock it could outrank the plain write that its client sends next.
     */
    long forDependentWrite(long newestMicros, long clientMicros) {
        long now = nextMicros();
        long earliest = clientMicros > now - CLIENT_SKEW_MICROS ? Math.min(clientMicros, now) : now;
        return newestMicros < earliest + 2 * CLIENT_SKEW_MICROS ? Math.max(earliest, newestMicros + 1) : now;
    }
}

package io.pentacosm.cassandra.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class WriteClockTest {
    private static final long SECOND = 1_000_000;
    private static final long NOW = 1_700_000_000 * SECOND;

    private final WriteClock clock = new WriteClock(Clock.fixed(Instant.ofEpochSecond(NOW / SECOND), ZoneOffset.UTC));

    @Test
    void aPlainWriteComesAfterOneFromAServerWhoseClockIsAhead() {
        long ahead = NOW + SECOND / 2;
        assertThat(clock.forPlainWrite(ahead)).isGreaterThan(ahead);
    }

    @Test
    void aPlainWriteLosesToACellThatWasPutInTheFuture() {
        assertThat(clock.forPlainWrite(NOW + 10 * SECOND)).isEqualTo(NOW);
    }

    @Test
    void aDependentWriteKeepsItsClientsTimeUnlessItReadSomethingLater() {
        long client = NOW - 5 * SECOND;
        assertThat(clock.forDependentWrite(client - 1, client)).isEqualTo(client);
        assertThat(clock.forDependentWrite(client + SECOND, client)).isGreaterThan(client + SECOND);
    }

    /** The row's other cells may lie between the client's time and the server's. */
    @Test
    void aDependentWriteBesideACellInTheFarFutureTakesTheServersTime() {
        assertThat(clock.forDependentWrite(Long.MAX_VALUE, NOW - 5 * SECOND)).isEqualTo(NOW);
    }
}

package io.pentacosm.gremlin.run;

import io.pentacosm.core.throughput.Meter;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Cosmos DB's status attributes for one request: the charge and time of each reply, and their running totals. */
final class Costs {
    private static final double NANOS_PER_MILLI = 1e6;

    private final String activityId = new UUID(
                    ThreadLocalRandom.current().nextLong(),
                    ThreadLocalRandom.current().nextLong())
            .toString();
    private final long startNanos = System.nanoTime();
    private double reportedCharge;
    private long reportedNanos;

    /** The attributes of the next reply. */
    Map<String, Object> next(Meter meter) {
        double charge = meter.charge();
        long nanos = System.nanoTime() - startNanos;
        Map<String, Object> attributes = Map.of(
                "x-ms-request-charge", Math.round((charge - reportedCharge) * 100) / 100.0,
                "x-ms-total-request-charge", charge,
                "x-ms-server-time-ms", (nanos - reportedNanos) / NANOS_PER_MILLI,
                "x-ms-total-server-time-ms", nanos / NANOS_PER_MILLI,
                "x-ms-activity-id", activityId);
        reportedCharge = charge;
        reportedNanos = nanos;
        return attributes;
    }
}

package io.pentacosm.core.catalog;

import io.pentacosm.core.error.CoreException;

/**
 * Provisioned request units per second.
 *
 * @param units the fixed rate, or the most that autoscale reaches
 */
public record Throughput(int units, boolean autoscale) {
    public static final int MIN_MANUAL = 400;
    public static final int MIN_AUTOSCALE = 1000;
    public static final int MAX = 1_000_000;

    public Throughput {
        int least = autoscale ? MIN_AUTOSCALE : MIN_MANUAL;
        int step = autoscale ? 1000 : 100;
        if (units < least || units > MAX || units % step != 0) {
            throw CoreException.invalid("The throughput must be between %d and %d RU/s, in steps of %d, not %d."
                    .formatted(least, MAX, step, units));
        }
    }

    public static Throughput manual(int units) {
        return new Throughput(units, false);
    }

    public static Throughput autoscale(int maxUnits) {
        return new Throughput(maxUnits, true);
    }
}

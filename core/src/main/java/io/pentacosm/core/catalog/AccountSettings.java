package io.pentacosm.core.catalog;

import java.time.Clock;
import java.time.Duration;

/**
 * How one server runs its account. Nothing here is stored.
 *
 * @param throttling whether throughput that a user set is enforced
 * @param shards how many shards a new container gets, unless each of its items is its own partition in key order
 * @param maintenancePeriod how often expiry, history and splits are looked after
 */
public record AccountSettings(
        Consistency consistency,
        boolean throttling,
        int shards,
        SizeLimits sizes,
        Duration maintenancePeriod,
        Clock clock) {
    /**
     * The sizes, in bytes, at which a physical partition splits and a logical partition refuses to grow.
     *
     * @param schemaPartitionBytes the physical partition size of a container with a schema
     */
    public record SizeLimits(long physicalPartitionBytes, long schemaPartitionBytes, long logicalPartitionBytes) {
        public static final SizeLimits COSMOS = new SizeLimits(50L << 30, 30L << 30, 20L << 30);
    }

    public static AccountSettings defaults() {
        return new AccountSettings(
                Consistency.SESSION, true, 1, SizeLimits.COSMOS, Duration.ofSeconds(1), Clock.systemUTC());
    }

    public AccountSettings withConsistency(Consistency level) {
        return new AccountSettings(level, throttling, shards, sizes, maintenancePeriod, clock);
    }

    public AccountSettings withThrottling(boolean enforced) {
        return new AccountSettings(consistency, enforced, shards, sizes, maintenancePeriod, clock);
    }

    public AccountSettings withShards(int count) {
        return new AccountSettings(consistency, throttling, count, sizes, maintenancePeriod, clock);
    }

    public AccountSettings withSizes(SizeLimits limits) {
        return new AccountSettings(consistency, throttling, shards, limits, maintenancePeriod, clock);
    }

    public AccountSettings withMaintenancePeriod(Duration period) {
        return new AccountSettings(consistency, throttling, shards, sizes, period, clock);
    }

    public AccountSettings withClock(Clock newClock) {
        return new AccountSettings(consistency, throttling, shards, sizes, maintenancePeriod, newClock);
    }
}

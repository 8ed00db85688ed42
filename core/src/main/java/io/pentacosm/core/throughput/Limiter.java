package io.pentacosm.core.throughput;

import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.catalog.Catalog;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.catalog.Throughput;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;

/** Charges operations to their meter, and holds each physical partition to its share of the throughput that a user set. */
public final class Limiter {
    /** The bucket of work that belongs to no one partition, and is spread over all. */
    public static final int ANY_BUCKET = -1;

    private static final class Usage {
        final Budget budget = new Budget();
        final DoubleAdder total = new DoubleAdder();
    }

    private final Catalog catalog;
    private final AccountSettings settings;
    private final Map<Integer, Map<Integer, Usage>> byOwnerAndPartition = new ConcurrentHashMap<>();
    private volatile int servers = 1;

    public Limiter(Catalog catalog, AccountSettings settings) {
        this.catalog = catalog;
        this.settings = settings;
    }

    /** Gives this server an equal share of every budget. */
    public void shareAmong(int serverCount) {
        servers = Math.max(1, serverCount);
    }

    public void chargeRead(Meter meter, ContainerDefinition container, int bucket, double units) {
        charge(meter, container, bucket, units * meter.readFactor());
    }

    /** Only a request's first charge can be refused, so that work under way is never cut short. */
    public void charge(Meter meter, ContainerDefinition container, int bucket, double units) {
        if (!meter.isExempt()) {
            List<PhysicalPartition> partitions =
                    bucket == ANY_BUCKET ? container.partitions() : List.of(container.partitionOf(bucket));
            if (settings.throttling()) {
                draw(meter, container, partitions, units);
            }
            for (PhysicalPartition partition : partitions) {
                usage(container.id(), partition.id()).total.add(units / partitions.size());
            }
        }
        meter.add(units);
    }

    /** The request units that this server has charged to the partition since it started. */
    public double unitsUsed(int containerId, int partitionId) {
        return usage(containerId, partitionId).total.sum();
    }

    /** Forgets a dropped database or container. */
    public void forget(int ownerId) {
        byOwnerAndPartition.remove(ownerId);
    }

    private void draw(Meter meter, ContainerDefinition container, List<PhysicalPartition> partitions, double units) {
        Throughput own = container.settings().throughput();
        if (own != null) {
            List<Budget> budgets = partitions.stream()
                    .map(partition -> usage(container.id(), partition.id()).budget)
                    .toList();
            draw(meter, budgets, (double) own.units() / container.partitions().size(), units);
            return;
        }
        DatabaseDefinition database = catalog.database(container.databaseId());
        Throughput shared = database == null ? null : database.settings().throughput();
        if (shared != null) {
            draw(meter, List.of(usage(container.databaseId(), 0).budget), shared.units(), units);
        }
    }

    private void draw(Meter meter, List<Budget> budgets, double unitsPerSecond, double units) {
        long now = settings.clock().millis();
        double rate = unitsPerSecond / servers;
        if (!meter.isAdmitted()) {
            budgets.forEach(budget -> budget.admit(rate, now));
            meter.admit();
        }
        budgets.forEach(budget -> budget.spend(units / budgets.size(), rate, now));
    }

    private Usage usage(int ownerId, int partitionId) {
        return byOwnerAndPartition
                .computeIfAbsent(ownerId, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(partitionId, unused -> new Usage());
    }
}

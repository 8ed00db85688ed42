package io.pentacosm.core.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Cuts a container's hash into shards and physical partitions. */
public final class Partitioning {
    /** The most request units a second that one physical partition serves. */
    public static final int MAX_UNITS = 10_000;

    private Partitioning() {}

    /** Equal partitions, at least one a shard and enough for the throughput. */
    static List<PhysicalPartition> initial(int shardCount, int units) {
        List<PhysicalPartition> partitions = new ArrayList<>();
        int count = Math.max(shardCount, needed(units));
        for (int shard = 0; shard < shardCount; shard++) {
            int from = firstBucket(shard, shardCount);
            int width = firstBucket(shard + 1, shardCount) - from;
            int pieces = count / shardCount + (shard < count % shardCount ? 1 : 0);
            for (int piece = 0; piece < pieces; piece++) {
                partitions.add(new PhysicalPartition(
                        partitions.size(),
                        from + width * piece / pieces,
                        from + width * (piece + 1) / pieces,
                        List.of()));
            }
        }
        return List.copyOf(partitions);
    }

    /** Halves the widest partitions until there are enough for the throughput. */
    static List<PhysicalPartition> grownFor(List<PhysicalPartition> partitions, int units) {
        List<PhysicalPartition> grown = partitions;
        while (grown.size() < needed(units)) {
            PhysicalPartition widest = Collections.max(
                    grown, Comparator.comparingInt(partition -> partition.toBucket() - partition.fromBucket()));
            grown = split(grown, widest.id(), (widest.fromBucket() + widest.toBucket()) / 2);
        }
        return grown;
    }

    /** Replaces a partition by two that meet at the bucket. Changes nothing if it is gone or the bucket is not inside it. */
    public static List<PhysicalPartition> split(List<PhysicalPartition> partitions, int id, int atBucket) {
        int nextId = partitions.stream().mapToInt(PhysicalPartition::id).max().orElseThrow() + 1;
        List<PhysicalPartition> after = new ArrayList<>();
        for (PhysicalPartition partition : partitions) {
            if (partition.id() == id && partition.fromBucket() < atBucket && atBucket < partition.toBucket()) {
                List<Integer> parents = new ArrayList<>(partition.parents());
                parents.add(id);
                after.add(new PhysicalPartition(nextId, partition.fromBucket(), atBucket, parents));
                after.add(new PhysicalPartition(nextId + 1, atBucket, partition.toBucket(), parents));
            } else {
                after.add(partition);
            }
        }
        return List.copyOf(after);
    }

    static int needed(int units) {
        return (units + MAX_UNITS - 1) / MAX_UNITS;
    }

    /** The least bucket that {@link ContainerDefinition#shardIndexOf} puts in the shard. */
    public static int firstBucket(int shard, int shardCount) {
        return (shard * PhysicalPartition.BUCKETS + shardCount - 1) / shardCount;
    }
}

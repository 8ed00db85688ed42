package io.pentacosm.core.catalog;

import java.util.List;

/**
 * A range of a container's hash, as whole buckets, inside one shard.
 *
 * @param id never reused in the container
 * @param toBucket the first bucket past the range
 * @param parents the ids of the partitions it was split from, oldest first
 */
public record PhysicalPartition(int id, int fromBucket, int toBucket, List<Integer> parents) {
    /** How many equal buckets the hash is cut into, and so the most physical partitions that a container can have. */
    public static final int BUCKETS = 4096;

    public PhysicalPartition {
        parents = List.copyOf(parents);
    }
}

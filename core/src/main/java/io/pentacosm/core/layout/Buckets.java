package io.pentacosm.core.layout;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.SortedMap;
import java.util.TreeMap;

/** The counters that writes keep for each bucket of the hash. */
public final class Buckets {
    private Buckets() {}

    /** The partition's buckets that hold anything, in order. */
    public static SortedMap<Integer, Counter> sizes(
            StoreReader store, ContainerDefinition container, PhysicalPartition partition) {
        SortedMap<Integer, Counter> sizes = new TreeMap<>();
        ByteRange range = new ByteRange(key(partition.fromBucket()), key(partition.toBucket()));
        store.forEach(
                container.shardOf(partition.fromBucket()),
                range,
                entry -> sizes.put((int) Bytes.unsigned(entry.key(), 1, Short.BYTES), Counter.decode(entry.value())));
        return sizes;
    }

    public static byte[] key(int bucket) {
        return Space.BUCKET.key(bucket, Short.BYTES);
    }
}

package io.pentacosm.gremlin.graph;

/**
 * What a request has read from the store so far, for its execution profile.
 *
 * @param fanout the sum, over all reads, of the physical partitions that each could touch
 */
public record StoreReads(long reads, long fanout, long items, long bytes) {
    public static final StoreReads NONE = new StoreReads(0, 0, 0, 0);

    public StoreReads plus(StoreReads other) {
        return new StoreReads(reads + other.reads, fanout + other.fanout, items + other.items, bytes + other.bytes);
    }

    public StoreReads minus(StoreReads other) {
        return new StoreReads(reads - other.reads, fanout - other.fanout, items - other.items, bytes - other.bytes);
    }
}

package io.pentacosm.core.feed;

import io.pentacosm.core.item.Key;
import io.pentacosm.core.placement.HashRange;
import org.jspecify.annotations.Nullable;

/**
 * The part of one shard's feed to read. Positions belong to the shard, so they hold across splits and restarts.
 *
 * @param shard counted from 0; see {@code Partitions.shardIndex}
 * @param partition a partition key or a prefix of one, or null for all
 */
public record FeedScope(
        int shard, HashRange hashes, @Nullable Key partition) {
    public static FeedScope ofShard(int shard) {
        return new FeedScope(shard, HashRange.ALL, null);
    }
}

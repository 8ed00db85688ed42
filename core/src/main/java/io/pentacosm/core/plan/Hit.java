package io.pentacosm.core.plan;

import org.jspecify.annotations.Nullable;

/**
 * A candidate item.
 *
 * @param position where the plan stands at this item: its storage key, its number key or its index entry's key. Hits come
 *     in this order, and the first byte tells a resumed query which kind of plan to go on with.
 * @param envelope null until it has been loaded
 */
record Hit(long shard, byte[] position, byte[] itemKey, byte @Nullable [] envelope) {
    Hit at(byte[] newPosition) {
        return new Hit(shard, newPosition, itemKey, envelope);
    }
}

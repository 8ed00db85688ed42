package io.pentacosm.core.query;

import io.pentacosm.core.item.Key;
import org.jspecify.annotations.Nullable;

/**
 * A range of keys in the container's stored order, so that on a descending column {@code from} is the greater value. A
 * bound may be a prefix, which stands for all keys that start with it. Null is unbounded.
 */
public record KeyRange(
        @Nullable Key from, boolean fromInclusive, @Nullable Key to, boolean toInclusive) {
    public static final KeyRange ALL = new KeyRange(null, true, null, true);

    public static KeyRange prefix(Key prefix) {
        return new KeyRange(prefix, true, prefix, true);
    }
}

package io.pentacosm.core.store.postgres;

import io.pentacosm.core.value.ByteKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some keys of one shard that are read together. Values that did not fit in the reply's page stay unknown. */
final class KeyBatch {
    private final Map<ByteKey, byte[]> values = new HashMap<>();
    private final Set<ByteKey> known = new HashSet<>();
    private final Map<ByteKey, String> addresses = new HashMap<>();
    private final List<byte[]> keys;

    KeyBatch(List<byte[]> wanted) {
        keys = wanted.stream().filter(key -> known.add(new ByteKey(key))).toList();
    }

    /** Each once. */
    List<byte[]> keys() {
        return keys;
    }

    /** Takes in a key that is stored, with null for a value that was left out. */
    void found(byte[] key, byte @Nullable [] value) {
        if (value == null) {
            known.remove(new ByteKey(key));
        } else {
            values.put(new ByteKey(key), value);
        }
    }

    /** As {@link #found}, with the row's {@code ctid}. */
    void foundAt(String address, byte[] key, byte @Nullable [] value) {
        addresses.put(new ByteKey(key), address);
        found(key, value);
    }

    @Nullable
    String addressOf(ByteKey key) {
        return addresses.get(key);
    }

    boolean lacks(ByteKey key) {
        return known.contains(key) && !values.containsKey(key);
    }

    boolean knows(byte[] key) {
        return known.contains(new ByteKey(key));
    }

    byte @Nullable [] get(byte[] key) {
        return values.get(new ByteKey(key));
    }
}

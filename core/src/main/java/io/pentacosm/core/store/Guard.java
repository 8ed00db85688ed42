package io.pentacosm.core.store;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition of a commit: that a key or a range still holds what was read. Contents are compared by 64-bit fingerprint. */
public sealed interface Guard {
    boolean holds(StoreReader reader, long shard);

    /** Null guards the key's absence. */
    static Guard value(byte[] key, byte @Nullable [] expected) {
        return new OfKey(key, fingerprint(expected));
    }

    static Guard range(ByteRange range, List<StoreReader.Entry> expected) {
        return new OfRange(
                range, expected.stream().mapToLong(Guard::fingerprint).sum());
    }

    /** Guards one key. */
    record OfKey(byte[] key, long expected) implements Guard {
        @Override
        public boolean holds(StoreReader reader, long shard) {
            return fingerprint(reader.get(shard, key)) == expected;
        }
    }

    /** Guards all keys of a range, absent ones included. */
    record OfRange(ByteRange range, long expected) implements Guard {
        @Override
        public boolean holds(StoreReader reader, long shard) {
            long[] sum = {0};
            reader.forEach(shard, range, entry -> sum[0] += fingerprint(entry));
            return sum[0] == expected;
        }
    }

    private static long fingerprint(byte @Nullable [] value) {
        return value == null
                ? 0
                : Hashing.farmHashFingerprint64().hashBytes(value).asLong();
    }

    private static long fingerprint(StoreReader.Entry entry) {
        return fingerprint(Bytes.concat(entry.key(), Longs.toByteArray(fingerprint(entry.value()))));
    }
}

package io.pentacosm.core.store;

import io.pentacosm.core.value.Bytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A number of things and their size: the value of a key that commits add to. A counter at zero is not stored. */
public record Counter(long count, long bytes) {
    public static final Counter ZERO = new Counter(0, 0);

    public static Counter decode(byte @Nullable [] value) {
        return value == null
                ? ZERO
                : new Counter(Bytes.unsigned(value, 0, Long.BYTES), Bytes.unsigned(value, Long.BYTES, Long.BYTES));
    }

    public byte @Nullable [] encode() {
        return isZero()
                ? null
                : ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(count)
                        .putLong(bytes)
                        .array();
    }

    public Counter plus(Counter other) {
        return new Counter(count + other.count, bytes + other.bytes);
    }

    public boolean isZero() {
        return count == 0 && bytes == 0;
    }
}

package io.pentacosm.cassandra.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A CQL value in the protocol's serialized form. Its natural order is that of its unsigned bytes. */
public final class Value implements Comparable<Value> {
    public static final Value NULL = new Value(State.NULL, new byte[0]);
    /** What a client binds to leave a column as it is. */
    public static final Value UNSET = new Value(State.UNSET, new byte[0]);

    public static final Value EMPTY = new Value(State.PRESENT, new byte[0]);

    private enum State {
        NULL,
        UNSET,
        PRESENT
    }

    private final State state;
    private final byte[] bytes;

    private Value(State state, byte[] bytes) {
        this.state = state;
        this.bytes = bytes;
    }

    /** Takes the array over: the caller must not change it afterwards. */
    public static Value of(byte[] bytes) {
        return new Value(State.PRESENT, bytes);
    }

    public static Value of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public static Value of(boolean truth) {
        return of(new byte[] {(byte) (truth ? 1 : 0)});
    }

    public static Value of(UUID uuid) {
        return of(ByteBuffer.allocate(16)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array());
    }

    public static Value of(BigInteger number) {
        return of(number.toByteArray());
    }

    public static Value of(BigDecimal number) {
        byte[] unscaled = number.unscaledValue().toByteArray();
        return of(ByteBuffer.allocate(4 + unscaled.length)
                .putInt(number.scale())
                .put(unscaled)
                .array());
    }

    /** Copies the next bytes of the buffer, and moves past them. */
    public static Value read(ByteBuffer source, int length) {
        if (length < 0 || length > source.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        source.get(bytes);
        return of(bytes);
    }

    public static Value ofInt(int number) {
        return of(Ints.toByteArray(number));
    }

    public static Value ofLong(long number) {
        return of(Longs.toByteArray(number));
    }

    /** The low bytes of the number, big-endian. */
    public static Value ofWidth(long number, int width) {
        return of(Arrays.copyOfRange(Longs.toByteArray(number), 8 - width, 8));
    }

    public static Value ofFloat(float number) {
        return ofInt(Float.floatToRawIntBits(number));
    }

    public static Value ofDouble(double number) {
        return ofLong(Double.doubleToRawLongBits(number));
    }

    /** A {@code date}, which counts days from the middle of the unsigned range. */
    public static Value ofEpochDay(long day) {
        return ofInt(Math.toIntExact(day) ^ Integer.MIN_VALUE);
    }

    public boolean isNull() {
        return state == State.NULL;
    }

    public boolean isUnset() {
        return state == State.UNSET;
    }

    /** Whether this is neither null nor unset. */
    public boolean isPresent() {
        return state == State.PRESENT;
    }

    /** Whether there are no bytes, as is also true of null and unset. */
    public boolean isEmpty() {
        return bytes.length == 0;
    }

    public int length() {
        return bytes.length;
    }

    /** The bytes themselves, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes);
    }

    public String asText() {
        return new String(bytes, UTF_8);
    }

    public boolean asBoolean() {
        return bytes[0] != 0;
    }

    /** A signed big-endian integer of up to eight bytes. */
    public long asLong() {
        long number = bytes[0];
        for (int i = 1; i < bytes.length; i++) {
            number = number << 8 | (bytes[i] & 0xFF);
        }
        return number;
    }

    public float asFloat() {
        return Float.intBitsToFloat((int) asLong());
    }

    public double asDouble() {
        return Double.longBitsToDouble(asLong());
    }

    public BigInteger asVarint() {
        return new BigInteger(bytes);
    }

    public BigDecimal asDecimal() {
        return new BigDecimal(new BigInteger(bytes, 4, bytes.length - 4), Ints.fromByteArray(bytes));
    }

    public UUID asUuid() {
        ByteBuffer buffer = buffer();
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    public int asEpochDay() {
        return (int) asLong() ^ Integer.MIN_VALUE;
    }

    @Override
    public int compareTo(Value other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value value && state == value.state && Arrays.equals(bytes, value.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return isNull() ? "null" : isUnset() ? "unset" : "0x" + HexFormat.of().formatHex(bytes);
    }
}

package io.pentacosm.nosql.sql.value;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.TreeMap;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Values as bytes that sort as the values do, and are equal when the values are. */
public final class SortKey implements Comparable<SortKey> {
    /** Sorts before every other key. */
    public static final SortKey FIRST = new SortKey(new byte[0]);

    private final byte[] bytes;

    private SortKey(byte[] bytes) {
        this.bytes = bytes;
    }

    public static SortKey of(BsonValue value) {
        return new Builder().add(value, false).build();
    }

    public static SortKey fromBytes(byte[] bytes) {
        return new SortKey(bytes.clone());
    }

    public byte[] toBytes() {
        return bytes.clone();
    }

    public int length() {
        return bytes.length;
    }

    /** The first bytes of this key, which sort at or before it. */
    public SortKey prefix(int length) {
        return length >= bytes.length ? this : new SortKey(Arrays.copyOf(bytes, length));
    }

    @Override
    public int compareTo(SortKey other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SortKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Joins values into one key. No value's bytes are a prefix of another's, so inverting them reverses the order. */
    public static final class Builder {
        private static final int END = 0;

        private byte[] bytes = new byte[32];
        private int length;

        public Builder add(BsonValue value, boolean descending) {
            int start = length;
            write(value);
            for (int at = start; descending && at < length; at++) {
                bytes[at] = (byte) ~bytes[at];
            }
            ValueSize.check(length / 8);
            return this;
        }

        public SortKey build() {
            return new SortKey(Arrays.copyOf(bytes, length));
        }

        private void write(BsonValue value) {
            switch (JsonType.of(value)) {
                case UNDEFINED -> put(1);
                case NULL -> put(2);
                case BOOLEAN -> put(Values.isTrue(value) ? 4 : 3);
                case NUMBER -> writeNumber(value);
                case STRING -> writeString(value.asString().getValue());
                case ARRAY -> {
                    put(7);
                    value.asArray().forEach(this::write);
                    put(END);
                }
                case OBJECT -> {
                    put(8);
                    new TreeMap<>(value.asDocument()).forEach((name, field) -> {
                        writeString(name);
                        write(field);
                    });
                    put(END);
                }
            }
        }

        private void writeNumber(BsonValue number) {
            put(5);
            long bits = Double.doubleToLongBits(Values.number(number) + 0.0);
            long ordered = bits < 0 ? ~bits : bits | Long.MIN_VALUE;
            for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
                put((int) (ordered >>> shift));
            }
            int residue = Comparisons.residue(number) - Short.MIN_VALUE;
            put(residue >>> Byte.SIZE);
            put(residue);
        }

        private void writeString(String text) {
            put(6);
            for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
                // UTF-8 never holds 0xFF, so adding one frees zero to end the string.
                put(unit + 1);
            }
            put(END);
        }

        private void put(int unit) {
            if (length == bytes.length) {
                bytes = Arrays.copyOf(bytes, length * 2);
            }
            bytes[length++] = (byte) unit;
        }
    }
}

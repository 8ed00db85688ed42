package io.pentacosm.core.placement;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.Numbers;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.BsonBoolean;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * Cosmos DB's effective partition key, which clients compute too. Keys are given as JSON shows them.
 *
 * <p>A <em>position</em> is the leading 32 bits of the hash of a key's first part. Positions sort as effective keys do.
 */
public enum CosmosHash {
    V1 {
        @Override
        public String effectiveKey(List<BsonValue> key) {
            if (key.isEmpty()) {
                return MIN;
            }
            ByteBuilder out = new ByteBuilder();
            writeNumber((double) hash32(key), out);
            for (BsonValue part : key) {
                writeOrdered(truncated(part), out);
            }
            return HEX.formatHex(out.toArray());
        }

        @Override
        public long position(BsonValue firstPart) {
            return hash32(List.of(firstPart));
        }

        @Override
        String lowestKeyAt(long position) {
            ByteBuilder out = new ByteBuilder();
            writeNumber((double) position, out);
            return HEX.formatHex(out.toArray());
        }
    },
    V2 {
        @Override
        public String effectiveKey(List<BsonValue> key) {
            return key.stream().map(part -> HEX.formatHex(hash128(part))).collect(Collectors.joining());
        }

        @Override
        public long position(BsonValue firstPart) {
            return Longs.fromByteArray(hash128(firstPart)) >>> 30;
        }

        @Override
        String lowestKeyAt(long position) {
            return HEX.toHexDigits(position << 30) + HEX.toHexDigits(0L);
        }
    };

    public static final String MIN = "";
    public static final String MAX = "FF";
    public static final long POSITIONS = 1L << 32;

    private static final long POSITIONS_PER_BUCKET = POSITIONS / PhysicalPartition.BUCKETS;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int V1_STRING_LIMIT = 100;
    private static final int NUMBER = 5;
    private static final int STRING = 8;

    public static CosmosHash ofVersion(int version) {
        return version == 1 ? V1 : V2;
    }

    /** Upper-case hex. Under version 2, a prefix of a hierarchical key gives a prefix of its effective key. */
    public abstract String effectiveKey(List<BsonValue> key);

    public abstract long position(BsonValue firstPart);

    abstract String lowestKeyAt(long position);

    public static int bucketOf(long position) {
        return (int) (position / POSITIONS_PER_BUCKET);
    }

    /** The effective key at which a bucket starts: {@link #MIN} for the first, {@link #MAX} past the last. */
    public String boundary(int bucket) {
        return bucket == 0
                ? MIN
                : bucket == PhysicalPartition.BUCKETS ? MAX : lowestKeyAt(bucket * POSITIONS_PER_BUCKET);
    }

    /** The position that an effective key, or any hex text, falls in. */
    public long positionOf(String effectiveKey) {
        long low = 0;
        long high = POSITIONS - 1;
        while (low < high) {
            long middle = (low + high + 1) >>> 1;
            if (lowestKeyAt(middle).compareTo(effectiveKey) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The last position that can hold an effective key below this one. */
    public long positionBelow(String effectiveKey) {
        long position = positionOf(effectiveKey);
        return position > 0 && lowestKeyAt(position).equals(effectiveKey) ? position - 1 : position;
    }

    private static long hash32(List<BsonValue> key) {
        ByteBuilder out = new ByteBuilder();
        key.forEach(part -> writeForHashing(truncated(part), 0, out));
        return Hashing.murmur3_32_fixed().hashBytes(out.toArray()).padToLong();
    }

    private static byte[] hash128(BsonValue part) {
        ByteBuilder out = new ByteBuilder();
        writeForHashing(part, 0xFF, out);
        byte[] hash = Hashing.murmur3_128().hashBytes(out.toArray()).asBytes();
        com.google.common.primitives.Bytes.reverse(hash);
        hash[0] &= 0x3F;
        return hash;
    }

    private static BsonValue truncated(BsonValue part) {
        return part instanceof BsonString text && text.getValue().length() > V1_STRING_LIMIT
                ? new BsonString(text.getValue().substring(0, V1_STRING_LIMIT))
                : part;
    }

    private static void writeForHashing(BsonValue part, int stringEnd, ByteBuilder out) {
        if (part instanceof BsonString text) {
            out.put(STRING).put(text.getValue().getBytes(UTF_8)).put(stringEnd);
        } else if (Numbers.isNumber(part)) {
            out.put(NUMBER)
                    .putUnsigned(
                            Long.reverseBytes(Double.doubleToRawLongBits(Numbers.nearestDouble(part))), Long.BYTES);
        } else {
            out.put(marker(part));
        }
    }

    private static void writeOrdered(BsonValue part, ByteBuilder out) {
        if (part instanceof BsonString text) {
            byte[] utf8 = text.getValue().getBytes(UTF_8);
            out.put(STRING);
            for (int i = 0; i < Math.min(utf8.length, V1_STRING_LIMIT + 1); i++) {
                out.put(utf8[i] + 1);
            }
            if (utf8.length <= V1_STRING_LIMIT) {
                out.put(0);
            }
        } else if (Numbers.isNumber(part)) {
            writeNumber(Numbers.nearestDouble(part), out);
        } else {
            out.put(marker(part));
        }
    }

    /** Eight bits of the sortable double, then seven a byte, with the low bit set while more follow. */
    private static void writeNumber(double number, ByteBuilder out) {
        long bits = Double.doubleToRawLongBits(number);
        long sortable = bits < 0 ? -bits : bits ^ Long.MIN_VALUE;
        out.put(NUMBER).put((int) (sortable >>> 56));
        long rest = sortable << 8;
        do {
            int sevenBits = (int) (rest >>> 57) << 1;
            rest <<= 7;
            out.put(rest == 0 ? sevenBits : sevenBits | 1);
        } while (rest != 0);
    }

    private static int marker(BsonValue part) {
        return part instanceof BsonBoolean flag ? (flag.getValue() ? 3 : 2) : part.isNull() ? 1 : 0;
    }
}

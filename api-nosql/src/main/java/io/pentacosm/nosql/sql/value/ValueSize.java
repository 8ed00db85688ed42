package io.pentacosm.nosql.sql.value;

import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Measures values, and bounds the ones a query builds: nested calls can otherwise double a value at every level. */
public final class ValueSize {
    /** Four times the largest item, so that an item with its sort keys is well within it. */
    private static final long MAX_BYTES = 8L << 20;

    private static final int MAX_DEPTH = 384;
    private static final int BYTES_PER_SCALAR = 2;

    /** The bytes that one way of measuring gives to each value or name, beyond its text, and to each double. */
    private record Scale(int perValue, int perDouble, long limit) {}

    private static final Scale LEAST = new Scale(BYTES_PER_SCALAR, 0, MAX_BYTES);
    private static final Scale JSON = new Scale(4, 16, Long.MAX_VALUE);
    private static final Scale HEAP = new Scale(48, 0, Long.MAX_VALUE);

    private ValueSize() {}

    /** A lower bound on the length of the value's JSON. Refuses a value past the limits without reading all of it. */
    public static long of(BsonValue value) {
        return add(0, value, 0, LEAST);
    }

    /** About the length of the value's JSON. */
    public static long asJson(BsonValue value) {
        return add(0, value, 0, JSON);
    }

    /** About the heap that the value holds. */
    public static long inMemory(BsonValue value) {
        return add(0, value, 0, HEAP);
    }

    /** A lower bound that takes no time: the length of a string or an array. */
    public static long shallow(BsonValue value) {
        if (value instanceof BsonString string) {
            return string.getValue().length();
        }
        return value instanceof BsonArray array ? (long) array.size() * BYTES_PER_SCALAR : 0;
    }

    public static <T extends BsonValue> T bounded(T value) {
        of(value);
        return value;
    }

    /** Refuses a size before a value of that size is built. */
    public static void check(long bytes) {
        if (bytes > MAX_BYTES) {
            throw tooLarge();
        }
    }

    private static long add(long before, BsonValue value, int depth, Scale scale) {
        long total = before + scale.perValue() + (value.isDouble() ? scale.perDouble() : 0);
        if (value instanceof BsonString string) {
            total += string.getValue().length();
        } else if (value instanceof BsonArray array) {
            for (BsonValue element : array) {
                total = add(total, element, depth + 1, scale);
            }
        } else if (value instanceof BsonDocument object) {
            for (Map.Entry<String, BsonValue> field : object.entrySet()) {
                total = add(total + scale.perValue() + field.getKey().length(), field.getValue(), depth + 1, scale);
            }
        }
        if (total > scale.limit() || depth > MAX_DEPTH) {
            throw tooLarge();
        }
        return total;
    }

    private static NoSqlException tooLarge() {
        return NoSqlException.badRequest("The query builds a value larger than " + (MAX_BYTES >> 20)
                + " MB or nested more than " + MAX_DEPTH + " levels deep.");
    }
}

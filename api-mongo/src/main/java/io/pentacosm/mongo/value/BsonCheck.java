package io.pentacosm.mongo.value;

import static io.pentacosm.mongo.error.ErrorCode.INVALID_BSON;
import static io.pentacosm.mongo.error.ErrorCode.OVERFLOW;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import org.bson.BsonBinarySubType;
import org.bson.BsonType;

/** Walks BSON bytes from a client before anything trusts their lengths or recurses into them. */
public final class BsonCheck {
    /** How deeply a command may nest: a stored document's limit, plus room for the command around it. */
    public static final int MAX_COMMAND_DEPTH = 201;

    private final ByteBuffer bytes;
    private final int maxDepth;

    private BsonCheck(ByteBuffer bytes, int maxDepth) {
        this.bytes = bytes;
        this.maxDepth = maxDepth;
    }

    /** Checks the document at the position of a little-endian buffer, and moves past it. */
    public static void skipDocument(ByteBuffer bytes, int maxDepth) {
        new BsonCheck(bytes, maxDepth).document(1, bytes.limit());
    }

    private void document(int depth, int limit) {
        if (depth > maxDepth) {
            throw OVERFLOW.error("BSONObj exceeds maximum nested object depth: " + maxDepth);
        }
        int size = length(limit);
        int end = endOf(size - Integer.BYTES, limit);
        require(size >= 5 && bytes.get(end - 1) == 0);
        while (bytes.position() < end - 1) {
            byte type = bytes.get();
            cString(end - 1);
            value(type, depth, end - 1);
        }
        bytes.position(end);
    }

    private void value(byte type, int depth, int limit) {
        BsonType known = BsonType.findByValue(type);
        if (known == null) {
            throw INVALID_BSON.error("Unrecognized BSON type " + type);
        }
        switch (known) {
            case END_OF_DOCUMENT -> require(false);
            case NULL, UNDEFINED, MIN_KEY, MAX_KEY -> {}
            case BOOLEAN -> require((bytes.get(skip(1, limit) - 1) & ~1) == 0);
            case INT32 -> skip(4, limit);
            case DOUBLE, DATE_TIME, TIMESTAMP, INT64 -> skip(8, limit);
            case OBJECT_ID -> skip(12, limit);
            case DECIMAL128 -> skip(16, limit);
            case STRING, SYMBOL, JAVASCRIPT -> string(limit);
            case DOCUMENT, ARRAY -> document(depth + 1, limit);
            case BINARY -> binary(limit);
            case REGULAR_EXPRESSION -> {
                cString(limit);
                cString(limit);
            }
            case DB_POINTER -> {
                string(limit);
                skip(12, limit);
            }
            case JAVASCRIPT_WITH_SCOPE -> {
                int end = endOf(length(limit) - Integer.BYTES, limit);
                string(end);
                document(depth + 1, end);
                require(bytes.position() == end);
            }
        }
    }

    private void binary(int limit) {
        int size = length(limit);
        byte subtype = bytes.get(skip(1, limit) - 1);
        int start = skip(size, limit) - size;
        // The old binary subtype repeats its length.
        require(subtype != BsonBinarySubType.OLD_BINARY.getValue()
                || (size >= Integer.BYTES && bytes.getInt(start) == size - Integer.BYTES));
    }

    private void string(int limit) {
        int size = length(limit);
        require(size > 0 && bytes.get(skip(size, limit) - 1) == 0);
    }

    private void cString(int limit) {
        do {
            require(bytes.position() < limit);
        } while (bytes.get() != 0);
    }

    private int length(int limit) {
        return bytes.getInt(skip(Integer.BYTES, limit) - Integer.BYTES);
    }

    @CanIgnoreReturnValue
    private int skip(int count, int limit) {
        return bytes.position(endOf(count, limit)).position();
    }

    private int endOf(int count, int limit) {
        require(count >= 0 && count <= limit - bytes.position());
        return bytes.position() + count;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw INVALID_BSON.error("The message holds malformed BSON");
        }
    }
}

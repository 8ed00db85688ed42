package io.pentacosm.mongo.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The hash that MongoDB's hashed indexes store: MD5 over each value's type class and bytes, with numbers as longs. */
final class IndexHash {
    /** A document with one unnamed field has its length, the type and the name's terminator before the value. */
    private static final int VALUE_OFFSET = 6;

    private final MessageDigest digest;

    private IndexHash() {
        try {
            digest = MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException("Every Java platform has MD5", absent);
        }
    }

    static long of(BsonValue value) {
        IndexHash hash = new IndexHash();
        hash.addInt(0);
        hash.add(null, value);
        return ByteBuffer.wrap(hash.digest.digest())
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    private void add(@Nullable String name, BsonValue value) {
        addInt(typeClass(value));
        if (name != null) {
            digest.update((name + '\0').getBytes(UTF_8));
        }
        if (value instanceof BsonNumber number) {
            digest.update(Longs.toByteArray(Long.reverseBytes(Numerics.clampedLong(number))));
        } else if (value instanceof BsonDocument document) {
            Documents.forEach(document, this::add);
            addInt(0);
        } else if (value instanceof BsonArray array) {
            int position = 0;
            for (BsonValue element : array) {
                add(Integer.toString(position++), element);
            }
            addInt(0);
        } else {
            byte[] bytes = Documents.bytes(new BsonDocument("", value));
            digest.update(bytes, VALUE_OFFSET, bytes.length - VALUE_OFFSET - 1);
        }
    }

    private void addInt(int value) {
        digest.update(Ints.toByteArray(Integer.reverseBytes(value)));
    }

    /** MongoDB numbers the ranks of its sort order in fives, with a few exceptions. */
    private static int typeClass(BsonValue value) {
        int rank = Types.rank(value);
        return switch (value.getBsonType()) {
            case MIN_KEY -> -1;
            case MAX_KEY -> 127;
            case TIMESTAMP -> 47;
            case REGULAR_EXPRESSION, DB_POINTER, JAVASCRIPT, JAVASCRIPT_WITH_SCOPE -> 5 * (rank - 1);
            default -> 5 * rank;
        };
    }
}

package io.pentacosm.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.error.CoreException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.bson.BsonArray;
import org.bson.BsonBinaryWriter;
import org.bson.BsonDocument;
import org.bson.BsonSerializationException;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.codecs.EncoderContext;
import org.bson.io.BasicOutputBuffer;
import org.jspecify.annotations.Nullable;

/** Moves documents between their byte form and their tree form. */
public final class Documents {
    private static final BsonDocumentCodec CODEC = new BsonDocumentCodec();
    private static final EncoderContext IN_GIVEN_ORDER =
            EncoderContext.builder().build();

    private Documents() {}

    /** The document as bytes, with its fields in order. Refuses a name that BSON cannot hold. */
    public static RawBsonDocument raw(BsonDocument document) {
        if (document instanceof RawBsonDocument raw) {
            return raw;
        }
        BasicOutputBuffer buffer = new BoundedBuffer();
        try (BsonBinaryWriter writer = new BsonBinaryWriter(buffer)) {
            CODEC.encode(writer, document, IN_GIVEN_ORDER);
        } catch (BsonSerializationException refused) {
            throw CoreException.invalid("The value cannot be stored: " + refused.getMessage());
        }
        return new RawBsonDocument(buffer.getInternalBuffer(), 0, buffer.getSize());
    }

    /** A copy of the document's bytes. */
    public static byte[] bytes(BsonDocument document) {
        ByteBuffer buffer = raw(document).getByteBuffer().asNIO();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    public static int sizeInBytes(RawBsonDocument document) {
        return document.getByteBuffer().remaining();
    }

    /** A changeable copy of the top level. Nested documents may still be read-only. */
    public static BsonDocument fields(BsonDocument document) {
        BsonDocument copy = new BsonDocument();
        forEach(document, copy::put);
        return copy;
    }

    /** Visits the fields in order, without building a tree of a raw document first. */
    public static void forEach(BsonDocument document, BiConsumer<String, BsonValue> visitor) {
        if (document instanceof RawBsonDocument raw) {
            for (BsonCursor field = new BsonCursor(raw); field.next(); ) {
                visitor.accept(field.name(), field.value());
            }
        } else {
            document.forEach(visitor);
        }
    }

    /** One field. On a raw document this is several times faster than its own {@code get}. */
    public static @Nullable BsonValue get(BsonDocument document, String name) {
        if (document instanceof RawBsonDocument raw) {
            BsonCursor field = new BsonCursor(raw);
            return field.seek(name.getBytes(UTF_8)) ? field.value() : null;
        }
        return document.get(name);
    }

    /** A copy of the value with the function applied to all that is neither a document nor an array. */
    public static BsonValue mapLeaves(BsonValue value, UnaryOperator<BsonValue> function) {
        if (value instanceof BsonDocument document) {
            BsonDocument mapped = new BsonDocument();
            forEach(document, (name, field) -> mapped.put(name, mapLeaves(field, function)));
            return mapped;
        }
        if (value instanceof BsonArray array) {
            BsonArray mapped = new BsonArray(array.size());
            array.forEach(element -> mapped.add(mapLeaves(element, function)));
            return mapped;
        }
        return function.apply(value);
    }

    /** Equal in type, value and field order, which {@code equals} ignores. */
    public static boolean identical(BsonValue left, BsonValue right) {
        if (left.getBsonType() != right.getBsonType()) {
            return false;
        }
        return (left.isDocument() || left.isArray())
                ? Arrays.equals(bytes(new BsonDocument("", left)), bytes(new BsonDocument("", right)))
                : left.equals(right);
    }

    /** A tree can hold one large value many times over, and so stand for more bytes than any heap has. */
    private static final class BoundedBuffer extends BasicOutputBuffer {
        private static final int MAX_BYTES = 60 << 20;

        BoundedBuffer() {
            super(256);
        }

        /** Every field starts with one byte, its type. */
        @Override
        public void writeByte(int value) {
            if (getPosition() > MAX_BYTES) {
                throw new CoreException(
                        CoreException.Kind.TOO_LARGE, "The value is larger than " + MAX_BYTES + " bytes.");
            }
            super.writeByte(value);
        }
    }
}

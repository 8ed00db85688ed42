package io.pentacosm.nosql.protocol;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pentacosm.core.mapping.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Writes reply bodies, and reads the properties of request bodies, refusing those of the wrong type. */
public final class Json {
    private static final int USUAL_BYTES = 512;

    /** Writes one JSON value. */
    @FunctionalInterface
    public interface Writer {
        void writeTo(JsonGenerator out) throws IOException;
    }

    private Json() {}

    public static byte[] bytes(BsonValue value) {
        return bytes(USUAL_BYTES, out -> JsonText.write(value, out));
    }

    public static byte[] bytes(int expectedBytes, Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(expectedBytes);
        try (JsonGenerator out = JsonText.FACTORY.createGenerator(bytes)) {
            writer.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static BsonArray array(List<String> strings) {
        return new BsonArray(strings.stream().map(BsonString::new).toList());
    }

    /** The value as an object; {@code what} names it in the refusal. */
    public static BsonDocument asObject(@Nullable BsonValue value, String what) {
        if (value instanceof BsonDocument object) {
            return object;
        }
        throw NoSqlException.badRequest(what + " must be a JSON object.");
    }

    public static String requiredString(BsonDocument object, String name) {
        String text = string(object, name);
        if (text == null) {
            throw NoSqlException.badRequest("The required property '" + name + "' is missing.");
        }
        return text;
    }

    /** Null if the property is absent or null, as with all the optional properties below. */
    public static @Nullable String string(BsonDocument object, String name) {
        BsonValue value = property(object, name, BsonValue::isString, "a string");
        return value == null ? null : value.asString().getValue();
    }

    /** One of the choices, matched in any letter case; the first if the property is absent. */
    public static String choice(BsonDocument object, String name, String... choices) {
        String text = string(object, name);
        for (String choice : choices) {
            if (text == null || choice.equalsIgnoreCase(text)) {
                return choice;
            }
        }
        throw wrongType(name, "one of " + String.join(", ", choices));
    }

    public static @Nullable Integer integer(BsonDocument object, String name) {
        Predicate<BsonValue> whole = value -> value instanceof BsonNumber n && n.doubleValue() == n.intValue();
        BsonValue value = property(object, name, whole, "a 32-bit integer");
        return value == null ? null : value.asNumber().intValue();
    }

    public static boolean bool(BsonDocument object, String name, boolean otherwise) {
        BsonValue value = property(object, name, BsonValue::isBoolean, "true or false");
        return value == null ? otherwise : value.asBoolean().getValue();
    }

    public static @Nullable BsonDocument object(BsonDocument object, String name) {
        return (BsonDocument) property(object, name, BsonValue::isDocument, "an object");
    }

    /** Empty if the property is absent. */
    public static List<BsonValue> list(BsonDocument object, String name) {
        BsonValue value = property(object, name, BsonValue::isArray, "an array");
        return value == null ? List.of() : value.asArray().getValues();
    }

    public static List<BsonDocument> objects(BsonDocument object, String name) {
        return elements(object, name, BsonDocument.class, "an array of objects");
    }

    public static List<String> strings(BsonDocument object, String name) {
        return elements(object, name, BsonString.class, "an array of strings").stream()
                .map(BsonString::getValue)
                .toList();
    }

    private static <T> List<T> elements(BsonDocument object, String name, Class<T> type, String expected) {
        List<BsonValue> elements = list(object, name);
        if (!elements.stream().allMatch(type::isInstance)) {
            throw wrongType(name, expected);
        }
        return elements.stream().map(type::cast).toList();
    }

    private static @Nullable BsonValue property(
            BsonDocument object, String name, Predicate<BsonValue> fits, String expected) {
        BsonValue value = object.get(name);
        if (value == null || value.isNull()) {
            return null;
        }
        if (!fits.test(value)) {
            throw wrongType(name, expected);
        }
        return value;
    }

    private static NoSqlException wrongType(String name, String expected) {
        return NoSqlException.badRequest(
                "One of the specified inputs is invalid: '" + name + "' must be " + expected + ".");
    }
}

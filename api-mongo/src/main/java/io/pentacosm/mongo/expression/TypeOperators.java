package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.CONVERSION_FAILURE;
import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Types;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonBinarySubType;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Operators that name a value's type or convert it. */
final class TypeOperators {
    private static final int FIRST_USER_SUBTYPE = 128;
    private static final int LAST_KNOWN_SUBTYPE = 9;

    private TypeOperators() {}

    static void addTo(OperatorTable table) {
        table.add("$type", call -> call.unary(value -> new BsonString(Types.name(value))));
        table.add("$isNumber", call -> call.unary(value -> BsonBoolean.valueOf(value instanceof BsonNumber)));
        table.add("$convert", TypeOperators::convert);
        Map.of(
                        "$toBool",
                        BsonType.BOOLEAN,
                        "$toDate",
                        BsonType.DATE_TIME,
                        "$toDecimal",
                        BsonType.DECIMAL128,
                        "$toDouble",
                        BsonType.DOUBLE,
                        "$toInt",
                        BsonType.INT32,
                        "$toLong",
                        BsonType.INT64,
                        "$toObjectId",
                        BsonType.OBJECT_ID,
                        "$toString",
                        BsonType.STRING)
                .forEach((name, type) -> table.add(
                        name,
                        call -> shorthand(
                                call, type, new BinaryConversions("auto", ByteOrder.LITTLE_ENDIAN, (byte) 0))));
        table.add(
                "$toUUID",
                call -> shorthand(
                        call,
                        BsonType.BINARY,
                        new BinaryConversions(
                                "uuid", ByteOrder.LITTLE_ENDIAN, BsonBinarySubType.UUID_STANDARD.getValue())));
    }

    private static Node shorthand(Call call, BsonType type, BinaryConversions binary) {
        if (call.operand() instanceof BsonArray array && array.size() != 1) {
            throw call.error(50723, "requires a single argument, got " + array.size());
        }
        return call.unaryOrNull(value ->
                BinaryConversions.covers(value, type) ? binary.convert(value, type) : Conversions.convert(value, type));
    }

    private static Node convert(Call call) {
        int code = FAILED_TO_PARSE.number();
        NamedOperands named = call.named(code, code, "input", "to", "onError", "onNull", "format", "byteOrder");
        Node input = named.required("input", code);
        Node to = named.required("to", code);
        Node onError = named.optional("onError");
        Node onNull = named.orElse("onNull", BsonNull.VALUE);
        Node format = named.orElse("format", BsonNull.VALUE);
        Node byteOrder = named.orElse("byteOrder", BsonNull.VALUE);
        // In 7.0 binary data converts to nothing, so a call in its syntax that has onError must still give that.
        boolean convertsBinary = onError == null || named.has("format") || named.has("byteOrder");
        return frame -> {
            BsonValue wanted = to.present(frame);
            BsonType type = wanted == null
                    ? null
                    : type(call, wanted instanceof BsonDocument parts ? parts.get("type") : wanted);
            BsonValue value = input.present(frame);
            if (value == null) {
                return onNull.evaluate(frame);
            }
            if (type == null) {
                return BsonNull.VALUE;
            }
            BsonValue subtype =
                    type == BsonType.BINARY && wanted instanceof BsonDocument parts ? parts.get("subtype") : null;
            BinaryConversions binary = new BinaryConversions(
                    BinaryConversions.format(call, format.present(frame)),
                    BinaryConversions.byteOrder(call, byteOrder.present(frame)),
                    subtype == null ? 0 : subtype(call, subtype));
            return attempt(
                    frame,
                    onError,
                    () -> convertsBinary && BinaryConversions.covers(value, type)
                            ? binary.convert(value, type)
                            : Conversions.convert(value, type));
        };
    }

    /** The result of a conversion or, if it fails, of {@code onError}. */
    static @Nullable BsonValue attempt(Frame frame, @Nullable Node onError, Supplier<BsonValue> conversion) {
        try {
            return conversion.get();
        } catch (MongoError failure) {
            if (onError == null || !failure.is(CONVERSION_FAILURE)) {
                throw failure;
            }
            return onError.evaluate(frame);
        }
    }

    private static BsonType type(Call call, @Nullable BsonValue to) {
        if (to instanceof BsonString name) {
            BsonType type =
                    name.getValue().equals("missing") ? BsonType.END_OF_DOCUMENT : Types.byAlias(name.getValue());
            if (type == null) {
                throw BAD_VALUE.error("Unknown type name: " + name.getValue());
            }
            return type;
        }
        int number = call.integer(to, FAILED_TO_PARSE.number(), FAILED_TO_PARSE.number());
        BsonType type = number == 0 ? BsonType.END_OF_DOCUMENT : Types.byNumber(number);
        if (type == null) {
            throw FAILED_TO_PARSE.error(
                    "In $convert, numeric value for 'to' does not correspond to a BSON type: " + number);
        }
        return type;
    }

    private static byte subtype(Call call, @Nullable BsonValue given) {
        int subtype = call.integer(given, 4341108, 4341106);
        if (subtype < 0 || subtype > 0xff || (subtype > LAST_KNOWN_SUBTYPE && subtype < FIRST_USER_SUBTYPE)) {
            throw call.error(4341107, "cannot make binary data of subtype " + subtype);
        }
        return (byte) subtype;
    }
}

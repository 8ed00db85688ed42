package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.CONVERSION_FAILURE;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.expression.date.DateFormat;
import io.pentacosm.mongo.expression.date.FreeFormDates;
import io.pentacosm.mongo.expression.date.Zone;
import io.pentacosm.mongo.expression.number.Arithmetic;
import io.pentacosm.mongo.expression.number.DoubleText;
import io.pentacosm.mongo.value.Decimals;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNumber;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The conversions of {@code $convert}. One that is impossible fails with ConversionFailure, which {@code onError} catches. */
final class Conversions {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("(?!0x)[+-]?0[xX](\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)([pP][+-]?\\d++)?");
    private static final Pattern SPECIAL = Pattern.compile("[+-]?(?:(nan)|inf|infinity)", Pattern.CASE_INSENSITIVE);

    /** Parsing a decimal takes time quadratic in its length, and no decimal needs more digits than its range has. */
    private static final int MAX_DECIMAL_LENGTH = 20_000;

    private Conversions() {}

    static BsonValue convert(BsonValue value, BsonType type) {
        if (type == BsonType.BOOLEAN) {
            return BsonBoolean.valueOf(Types.isTruthy(value));
        }
        BsonValue result = switch (type) {
            case INT32, INT64, DOUBLE, DECIMAL128 -> toNumber(value, type);
            case STRING -> new BsonString(toText(value));
            case DATE_TIME -> toDate(value);
            case OBJECT_ID ->
                value instanceof BsonString text ? toObjectId(text.getValue()) : (value.isObjectId() ? value : null);
            default -> null;
        };
        if (result == null) {
            throw unsupported(value, type);
        }
        return result;
    }

    static String toText(BsonValue value) {
        return switch (value.getBsonType()) {
            case STRING -> value.asString().getValue();
            case BOOLEAN -> Boolean.toString(value.asBoolean().getValue());
            case INT32, INT64 -> Long.toString(value.asNumber().longValue());
            case DOUBLE -> DoubleText.shortest(value.asDouble().getValue());
            case DECIMAL128 -> value.asDecimal128().getValue().toString();
            case OBJECT_ID -> value.asObjectId().getValue().toHexString();
            case DATE_TIME -> DateFormat.ISO.write(value.asDateTime().getValue(), Zone.UTC);
            default -> throw unsupported(value, BsonType.STRING);
        };
    }

    /** The time in a date, a timestamp or an ObjectId, else null. */
    static @Nullable Long millisOf(BsonValue value) {
        return switch (value.getBsonType()) {
            case DATE_TIME -> value.asDateTime().getValue();
            case TIMESTAMP -> Integer.toUnsignedLong(value.asTimestamp().getTime()) * 1000;
            case OBJECT_ID -> value.asObjectId().getValue().getTimestamp() * 1000L;
            default -> null;
        };
    }

    private static @Nullable BsonValue toDate(BsonValue value) {
        if (value instanceof BsonString text) {
            return new BsonDateTime(FreeFormDates.read(text.getValue(), Zone.UTC));
        }
        if (value instanceof BsonNumber number && !number.isInt32()) {
            return new BsonDateTime(toLong(number));
        }
        Long millis = millisOf(value);
        return millis == null ? null : new BsonDateTime(millis);
    }

    private static BsonValue toObjectId(String text) {
        if (!ObjectId.isValid(text)) {
            throw failure("Failed to parse objectId " + Values.quote(new BsonString(text)));
        }
        return new BsonObjectId(new ObjectId(text));
    }

    private static @Nullable BsonValue toNumber(BsonValue value, BsonType type) {
        if (value instanceof BsonBoolean flag) {
            return cast(new BsonInt32(flag.getValue() ? 1 : 0), type);
        }
        if (value instanceof BsonDateTime date && type != BsonType.INT32) {
            return cast(new BsonInt64(date.getValue()), type);
        }
        if (value instanceof BsonString text) {
            BsonNumber parsed = parse(text.getValue(), type);
            if (parsed == null) {
                throw failure("Failed to parse number " + Values.quote(text));
            }
            return cast(parsed, type);
        }
        return value instanceof BsonNumber number ? cast(number, type) : null;
    }

    private static BsonValue cast(BsonNumber number, BsonType type) {
        return switch (type) {
            case DECIMAL128 -> new BsonDecimal128(Decimals.of(number));
            case DOUBLE -> new BsonDouble(toDouble(number));
            case INT64 -> new BsonInt64(toLong(number));
            default -> {
                long whole = toLong(number);
                if (whole != (int) whole) {
                    throw overflow(number);
                }
                yield new BsonInt32((int) whole);
            }
        };
    }

    private static double toDouble(BsonNumber number) {
        double real = Numerics.toDouble(number);
        if (number.isDecimal128() && Numerics.isFinite(number) && !Numerics.isZero(number) && isOutOfRange(real)) {
            throw overflow(number);
        }
        return real;
    }

    private static boolean isOutOfRange(double nonzero) {
        return Double.isInfinite(nonzero) || Math.abs(nonzero) < Double.MIN_NORMAL;
    }

    private static long toLong(BsonNumber number) {
        Long whole = Arithmetic.toLong(number, RoundingMode.DOWN);
        if (whole == null) {
            throw overflow(number);
        }
        return whole;
    }

    private static @Nullable BsonNumber parse(String text, BsonType type) {
        if (type == BsonType.INT32 || type == BsonType.INT64) {
            Long whole = INTEGER.matcher(text).matches()
                    ? Longs.tryParse(CharMatcher.is('+').trimLeadingFrom(text))
                    : null;
            return whole == null ? null : new BsonInt64(whole);
        }
        Matcher special = SPECIAL.matcher(text);
        if (special.matches() && type == BsonType.DECIMAL128) {
            return new BsonDecimal128(Decimals.withSign(
                    special.group(1) != null ? Decimal128.NaN : Decimal128.POSITIVE_INFINITY, text.startsWith("-")));
        }
        if (special.matches()) {
            return new BsonDouble(
                    special.group(1) != null
                            ? Double.NaN
                            : (text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY));
        }
        return type == BsonType.DOUBLE ? parseDouble(text) : parseDecimal(text);
    }

    /** What C's {@code strtod} takes, less the plainest spelling of hexadecimal. */
    private static @Nullable BsonNumber parseDouble(String text) {
        Matcher decimal = DECIMAL.matcher(text);
        Matcher form = decimal.matches() ? decimal : HEXADECIMAL.matcher(text);
        if (!form.matches()) {
            return null;
        }
        double real = Double.parseDouble(form.groupCount() == 2 && form.group(2) == null ? text + "p0" : text);
        return !isZero(form) && isOutOfRange(real) ? null : new BsonDouble(real);
    }

    private static @Nullable BsonNumber parseDecimal(String text) {
        Matcher form = DECIMAL.matcher(text);
        if (CharMatcher.anyOf("+-0").trimLeadingFrom(text).length() > MAX_DECIMAL_LENGTH || !form.matches()) {
            return null;
        }
        try {
            BigDecimal exact = new BigDecimal(text);
            Decimal128 rounded = Decimals.round(
                    exact.round(new MathContext(MathContext.DECIMAL128.getPrecision(), RoundingMode.DOWN)));
            boolean lost = rounded.isInfinite() || (!isZero(form) && Decimals.isZero(rounded));
            return lost ? null : new BsonDecimal128(Decimals.withSign(rounded, text.startsWith("-")));
        } catch (NumberFormatException | ArithmeticException exponentOutOfRange) {
            return null;
        }
    }

    private static boolean isZero(Matcher number) {
        return CharMatcher.anyOf("0.").matchesAllOf(number.group(1));
    }

    private static MongoError overflow(BsonNumber number) {
        return failure("Conversion of " + Values.quote(number) + " would overflow target type");
    }

    private static MongoError unsupported(BsonValue value, BsonType type) {
        return failure("Unsupported conversion from " + Types.name(value) + " to " + Types.alias(type));
    }

    static MongoError failure(String reason) {
        return CONVERSION_FAILURE.error(reason + " in $convert with no onError value");
    }
}

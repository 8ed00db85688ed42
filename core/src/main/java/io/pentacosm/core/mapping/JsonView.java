package io.pentacosm.core.mapping;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.core.value.Tagged;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Base64;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;

/** Stored values in JSON's types: null, booleans, int32, int64, finite doubles, strings, arrays and documents. */
public final class JsonView {
    private JsonView() {}

    /**
     * Dates become ISO 8601 text, binary base64, ObjectIds and UUIDs their usual text, decimals the nearest double, and
     * NaN and the infinities their names. What JSON has no like of becomes its Extended JSON document.
     */
    public static BsonValue of(BsonValue stored) {
        return Documents.mapLeaves(stored, JsonView::leaf);
    }

    /** Whether the value is its own view, leaving aside what a document or an array holds. */
    public static boolean isOwnView(BsonValue value) {
        return isNative(value.getBsonType())
                || value.isDocument()
                || value.isArray()
                || (value instanceof BsonDouble real && Double.isFinite(real.getValue()));
    }

    /** Whether values of this type are their own view. Doubles are too, when finite. */
    public static boolean isNative(BsonType type) {
        return type == BsonType.STRING
                || type == BsonType.INT32
                || type == BsonType.INT64
                || type == BsonType.BOOLEAN
                || type == BsonType.NULL;
    }

    /**
     * Whether a JSON client could have turned one value into the other by reading and writing it: field order does not
     * count, and numbers are compared as doubles, unless both are integers that a JavaScript client would not confuse.
     */
    public static boolean same(BsonValue shown, BsonValue written) {
        if (Numbers.isNumber(shown) && Numbers.isNumber(written)) {
            return sameNumber(shown, written);
        }
        if (shown instanceof BsonDocument left && written instanceof BsonDocument right) {
            BsonDocument others = Documents.fields(right);
            return left.size() == others.size()
                    && left.entrySet().stream().allMatch(field -> {
                        BsonValue other = others.get(field.getKey());
                        return other != null && same(field.getValue(), other);
                    });
        }
        if (shown instanceof BsonArray left && written instanceof BsonArray right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
        }
        return shown.equals(written);
    }

    public static boolean isUuid(BsonValue value) {
        return value instanceof BsonBinary binary
                && binary.getType() == BsonBinarySubType.UUID_STANDARD.getValue()
                && binary.getData().length == 16;
    }

    /** ISO 8601 in UTC with three fraction digits, or as many more as the time needs. */
    public static String timeText(Instant time) {
        String text = time.toString();
        return time.get(ChronoField.NANO_OF_SECOND) == 0 ? text.substring(0, text.length() - 1) + ".000Z" : text;
    }

    private static boolean sameNumber(BsonValue shown, BsonValue written) {
        double nearest = Numbers.nearestDouble(shown);
        if (nearest != Numbers.nearestDouble(written)) {
            return false;
        }
        if (!shown.isInt64() || !written.isInt64() || shown.equals(written)) {
            return true;
        }
        // A client that holds numbers as doubles writes the shortest digits that give the same double.
        return JsonText.shortest(nearest)
                        .compareTo(BigDecimal.valueOf(written.asInt64().getValue()))
                == 0;
    }

    private static BsonValue leaf(BsonValue value) {
        return switch (value.getBsonType()) {
            case STRING, INT32, INT64, BOOLEAN, NULL -> value;
            case DOUBLE ->
                Double.isFinite(value.asDouble().getValue())
                        ? value
                        : new BsonString(Double.toString(value.asDouble().getValue()));
            case DECIMAL128 -> decimal(value.asDecimal128());
            case DATE_TIME ->
                new BsonString(timeText(Instant.ofEpochMilli(value.asDateTime().getValue())));
            case OBJECT_ID -> new BsonString(value.asObjectId().getValue().toHexString());
            case BINARY -> binary(value.asBinary());
            case SYMBOL -> new BsonString(value.asSymbol().getSymbol());
            case UNDEFINED -> BsonNull.VALUE;
            default ->
                requireNonNull(JsonText.parse(new BsonDocument("", value).toJson())
                        .asDocument()
                        .get(""));
        };
    }

    private static BsonValue decimal(BsonDecimal128 decimal) {
        double nearest = Numbers.nearestDouble(decimal);
        return Double.isFinite(nearest)
                ? new BsonDouble(nearest)
                : new BsonString(decimal.getValue().toString());
    }

    private static BsonValue binary(BsonBinary binary) {
        Tagged tagged = Tagged.of(binary);
        if (tagged instanceof Tagged.Time time) {
            return new BsonString(timeText(time.value()));
        }
        if (tagged != null) {
            return of(tagged instanceof Tagged.Named named ? named.value() : tagged.plain());
        }
        return new BsonString(
                isUuid(binary)
                        ? binary.asUuid().toString()
                        : Base64.getEncoder().encodeToString(binary.getData()));
    }
}

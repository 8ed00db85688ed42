package io.pentacosm.gateway.transfer;

import com.google.common.collect.Range;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.Tagged;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/**
 * Stored values as JSON that loses no type. This is MongoDB's Extended JSON, with plain JSON wherever that reads back
 * the same, and with wrappers of our own for what BSON lacks. A user's object that looks like a wrapper is put inside
 * {@code $literal}.
 */
final class ExtendedJson {
    private static final String LITERAL = "$literal";
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
    private static final Set<String> OWN_WRAPPERS =
            Set.of(LITERAL, "$varint", "$bigDecimal", "$instant", "$duration", "$typed");
    private static final Set<String> MONGO_WRAPPERS = Set.of(
            "$oid",
            "$date",
            "$numberInt",
            "$numberLong",
            "$numberDouble",
            "$numberDecimal",
            "$binary",
            "$uuid",
            "$regularExpression",
            "$timestamp",
            "$code",
            "$symbol",
            "$dbPointer",
            "$minKey",
            "$maxKey",
            "$undefined");
    private static final Range<Instant> FOUR_DIGIT_YEARS =
            Range.closedOpen(Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("+10000-01-01T00:00:00Z"));
    private static final Set<Set<String>> TWO_FIELD_WRAPPERS =
            Set.of(Set.of("$code", "$scope"), Set.of("$binary", "$type"));
    private static final JsonWriterSettings CANONICAL =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    private ExtendedJson() {}

    /** The JSON, in BSON's types, that stands for the value. */
    static BsonValue wrap(BsonValue value) {
        if (value instanceof BsonDocument document) {
            BsonDocument fields = wrapFields(document);
            return isWrapper(fields) ? new BsonDocument(LITERAL, fields) : fields;
        }
        if (value instanceof BsonArray array) {
            return new BsonArray(array.stream().map(ExtendedJson::wrap).toList());
        }
        Tagged tagged = Tagged.of(value);
        if (tagged != null) {
            return wrap(tagged);
        }
        if (value instanceof BsonDateTime date && FOUR_DIGIT_YEARS.contains(Instant.ofEpochMilli(date.getValue()))) {
            return new BsonDocument("$date", JsonView.of(value));
        }
        return readsBackPlain(value)
                ? value
                : Objects.requireNonNull(JsonText.parse(new BsonDocument("v", value).toJson(CANONICAL))
                        .asDocument()
                        .get("v"));
    }

    /** A record is never a wrapper itself, whatever its fields are called. */
    static BsonDocument wrapFields(BsonDocument document) {
        BsonDocument wrapped = new BsonDocument();
        Documents.forEach(document, (name, value) -> wrapped.put(name, wrap(value)));
        return wrapped;
    }

    static BsonValue unwrap(BsonValue json) {
        if (json instanceof BsonArray array) {
            return new BsonArray(array.stream().map(ExtendedJson::unwrap).toList());
        }
        if (!(json instanceof BsonDocument document)) {
            return json;
        }
        if (!isWrapper(document)) {
            return unwrapFields(document);
        }
        try {
            return readWrapper(document);
        } catch (CoreException inner) {
            throw inner;
        } catch (RuntimeException malformed) {
            throw CoreException.invalid(JsonText.text(document)
                    + " is not valid Extended JSON. To keep such objects as they are, use --plain.");
        }
    }

    static BsonDocument unwrapFields(BsonDocument json) {
        BsonDocument unwrapped = new BsonDocument();
        json.forEach((name, value) -> unwrapped.put(name, unwrap(value)));
        return unwrapped;
    }

    private static boolean isWrapper(BsonDocument document) {
        String first = document.isEmpty() ? "" : document.getFirstKey();
        return document.size() == 1
                ? OWN_WRAPPERS.contains(first) || MONGO_WRAPPERS.contains(first)
                : TWO_FIELD_WRAPPERS.contains(document.keySet());
    }

    private static boolean readsBackPlain(BsonValue value) {
        if (value instanceof BsonInt64 whole) {
            long number = whole.getValue();
            return number != (int) number && number > -LARGEST_EXACT_DOUBLE && number < LARGEST_EXACT_DOUBLE;
        }
        return value.isDouble() ? Double.isFinite(value.asDouble().getValue()) : JsonView.isNative(value.getBsonType());
    }

    private static BsonDocument wrap(Tagged tagged) {
        if (tagged instanceof Tagged.Varint varint) {
            return new BsonDocument("$varint", new BsonString(varint.value().toString()));
        }
        if (tagged instanceof Tagged.Decimal decimal) {
            return new BsonDocument(
                    "$bigDecimal", new BsonString(decimal.value().toString()));
        }
        if (tagged instanceof Tagged.Time time) {
            return new BsonDocument("$instant", new BsonString(time.value().toString()));
        }
        if (tagged instanceof Tagged.Span span) {
            return new BsonDocument(
                    "$duration",
                    new BsonDocument("months", new BsonInt32(span.months()))
                            .append("days", new BsonInt32(span.days()))
                            .append("nanos", new BsonString(Long.toString(span.nanos()))));
        }
        Tagged.Named named = (Tagged.Named) tagged;
        return new BsonDocument(
                "$typed", new BsonDocument("type", new BsonString(named.type())).append("value", wrap(named.value())));
    }

    private static BsonValue readWrapper(BsonDocument wrapper) {
        String name = wrapper.getFirstKey();
        if (wrapper.isString("$date")) {
            return Dates.parse(text(wrapper, "$date"));
        }
        return switch (name) {
            case LITERAL -> unwrapFields(wrapper.getDocument(name));
            case "$varint" -> new Tagged.Varint(new BigInteger(text(wrapper, name))).toBson();
            case "$bigDecimal" -> new Tagged.Decimal(new BigDecimal(text(wrapper, name))).toBson();
            case "$instant" -> Tagged.time(Instant.parse(text(wrapper, name)));
            case "$duration" -> {
                BsonDocument span = wrapper.getDocument(name);
                yield new Tagged.Span(
                                span.getInt32("months").getValue(),
                                span.getInt32("days").getValue(),
                                Long.parseLong(text(span, "nanos")))
                        .toBson();
            }
            case "$typed" -> {
                BsonDocument named = wrapper.getDocument(name);
                yield new Tagged.Named(text(named, "type"), unwrap(Objects.requireNonNull(named.get("value"))))
                        .toBson();
            }
            default ->
                Objects.requireNonNull(BsonDocument.parse("{\"v\":" + JsonText.text(wrapper) + "}")
                        .get("v"));
        };
    }

    private static String text(BsonDocument document, String name) {
        return document.getString(name).getValue();
    }
}

package io.pentacosm.core.value;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** The stored form of a {@link Tagged}: four magic bytes, then a BSON document whose first field names the kind. */
final class TaggedCodec {
    private static final byte[] MAGIC = {(byte) 0xF5, 'p', 't', 'g'};

    private TaggedCodec() {}

    static BsonBinary encode(Tagged tagged) {
        return new BsonBinary(Tagged.SUBTYPE, Bytes.concat(MAGIC, Documents.bytes(describe(tagged))));
    }

    /** Null unless the bytes are what {@link #encode} makes, since a client can send any bytes under our subtype. */
    static @Nullable Tagged decode(byte[] data) {
        if (!Bytes.startsWith(data, MAGIC)) {
            return null;
        }
        try {
            RawBsonDocument raw = new RawBsonDocument(data, MAGIC.length, data.length - MAGIC.length);
            Tagged tagged = read(Documents.fields(raw));
            return tagged != null && Arrays.equals(encode(tagged).getData(), data) ? tagged : null;
        } catch (RuntimeException | StackOverflowError malformed) {
            return null;
        }
    }

    private static BsonDocument describe(Tagged tagged) {
        if (tagged instanceof Tagged.Varint varint) {
            return new BsonDocument("i", new BsonBinary(varint.value().toByteArray()));
        }
        if (tagged instanceof Tagged.Decimal decimal) {
            return new BsonDocument(
                            "d", new BsonBinary(decimal.value().unscaledValue().toByteArray()))
                    .append("scale", new BsonInt32(decimal.value().scale()));
        }
        if (tagged instanceof Tagged.Time time) {
            return new BsonDocument("t", new BsonInt64(time.value().toEpochMilli()))
                    .append("n", new BsonInt32(time.value().get(ChronoField.NANO_OF_SECOND) % 1_000_000));
        }
        if (tagged instanceof Tagged.Span span) {
            return new BsonDocument("m", new BsonInt32(span.months()))
                    .append("d", new BsonInt32(span.days()))
                    .append("n", new BsonInt64(span.nanos()));
        }
        Tagged.Named named = (Tagged.Named) tagged;
        return new BsonDocument("n", new BsonString(named.type())).append("v", named.value());
    }

    private static @Nullable Tagged read(BsonDocument fields) {
        return switch (fields.getFirstKey()) {
            case "i" -> new Tagged.Varint(new BigInteger(fields.getBinary("i").getData()));
            case "d" ->
                new Tagged.Decimal(new BigDecimal(
                        new BigInteger(fields.getBinary("d").getData()),
                        fields.getInt32("scale").getValue()));
            case "t" ->
                new Tagged.Time(Instant.ofEpochMilli(fields.getInt64("t").getValue())
                        .plusNanos(fields.getInt32("n").getValue()));
            case "m" ->
                new Tagged.Span(
                        fields.getInt32("m").getValue(),
                        fields.getInt32("d").getValue(),
                        fields.getInt64("n").getValue());
            case "n" ->
                new Tagged.Named(
                        fields.getString("n").getValue(),
                        Documents.mapLeaves(requireNonNull(fields.get("v")), leaf -> leaf));
            default -> null;
        };
    }
}

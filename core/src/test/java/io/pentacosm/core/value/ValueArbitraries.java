package io.pentacosm.core.value;

import io.pentacosm.core.item.Key;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonMinKey;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;

/** Values that lie close together, so that equal and nearly equal ones turn up. */
public final class ValueArbitraries {
    private ValueArbitraries() {}

    public static Arbitrary<BsonValue> finiteNumbers() {
        Arbitrary<Long> longs = Arbitraries.oneOf(
                Arbitraries.longs().between(-3, 3),
                Arbitraries.longs().between((1L << 53) - 2, (1L << 53) + 4),
                Arbitraries.longs());
        return Arbitraries.oneOf(
                Arbitraries.integers().between(-3, 3).map(BsonInt32::new),
                longs.map(BsonInt64::new),
                longs.map(number -> new BsonDouble(number.doubleValue())),
                Arbitraries.of(0.1, -0.1, -0.0, 1e300, Math.scalb(1.0, 77), Math.scalb(3.0, 63), Double.MIN_VALUE)
                        .map(BsonDouble::new),
                longs.map(number -> new BsonDecimal128(new Decimal128(number))),
                Arbitraries.of(
                                "0.1",
                                "0.10",
                                "-0.1",
                                "-0.11",
                                "-0",
                                "1E+400",
                                "-1E+400",
                                "1E-400",
                                "-1E-400",
                                "2.50",
                                "123456789012345678901234")
                        .map(text -> new BsonDecimal128(Decimal128.parse(text))));
    }

    /** Strings built from the pieces that key spellings give a meaning to. */
    public static Arbitrary<String> awkwardText() {
        return Arbitraries.of(
                        "",
                        "~",
                        "~",
                        "x",
                        "x2F",
                        "x7C",
                        "/",
                        "|",
                        "#",
                        "%",
                        "5",
                        "-",
                        "1.5",
                        "m",
                        "true",
                        "missing",
                        "NaN",
                        "é",
                        "\0",
                        "😀",
                        "507f1f77bcf86cd799439011",
                        "123e4567-e89b-12d3-a456-426614174000",
                        "date:1970-01-01T00:00:00Z")
                .list()
                .ofMaxSize(4)
                .map(pieces -> String.join("", pieces));
    }

    /** Whatever can be a key part. */
    public static Arbitrary<BsonValue> keyParts() {
        return Arbitraries.oneOf(
                finiteNumbers(),
                awkwardText().map(BsonString::new),
                awkwardText().map(BsonString::new),
                finiteNumbers().map(number -> new BsonDocument("n", number)),
                Arbitraries.<BsonValue>of(
                        BsonNull.VALUE,
                        Key.MISSING,
                        BsonBoolean.TRUE,
                        new BsonDouble(Double.NaN),
                        new BsonDouble(Double.NEGATIVE_INFINITY),
                        new BsonDateTime(0),
                        new BsonDateTime(Long.MIN_VALUE),
                        new BsonTimestamp(1, 2),
                        new BsonMinKey(),
                        new BsonBinary(new byte[] {0, 1}),
                        new BsonBinary(UUID.fromString("123e4567-e89b-12d3-a456-426614174000")),
                        new BsonObjectId(new ObjectId("507f1f77bcf86cd799439011")),
                        new BsonObjectId(new ObjectId("123456789012345678901234"))));
    }
}

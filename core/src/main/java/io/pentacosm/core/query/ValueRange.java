package io.pentacosm.core.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.OrderedEncoding;
import io.pentacosm.core.value.Tagged;
import io.pentacosm.core.value.TermType;
import java.util.Collection;
import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A range of plain stored values of one {@link TermType}. Tagged bounds are rounded outward.
 *
 * @param point the value, if the range holds no other
 */
public record ValueRange(
        TermType type, ByteRange encoded, @Nullable BsonValue point) {
    /** The value, and all that equal it as a key. {@link Key#MISSING} selects items that lack the path. */
    public static ValueRange equalTo(BsonValue value) {
        BsonValue plain = Tagged.toPlain(value);
        return new ValueRange(TermType.of(plain.getBsonType()), ByteRange.prefix(OrderedEncoding.encode(plain)), plain);
    }

    public static ValueRange ofType(TermType type) {
        return new ValueRange(type, ByteRange.prefix(new byte[] {(byte) type.tag()}), null);
    }

    /** Every value of each type. */
    public static List<ValueRange> ofTypes(Collection<TermType> types) {
        return types.stream().map(ValueRange::ofType).toList();
    }

    /** Values of the bound's type above it. */
    public static ValueRange above(BsonValue bound, boolean inclusive) {
        ValueRange at = equalTo(bound);
        byte[] from = inclusive || Tagged.of(bound) != null ? at.encoded.from() : at.encoded.to();
        return new ValueRange(
                at.type, new ByteRange(from, ofType(at.type).encoded.to()), null);
    }

    /** Values of the bound's type below it. */
    public static ValueRange below(BsonValue bound, boolean inclusive) {
        ValueRange at = equalTo(bound);
        byte[] to = inclusive || Tagged.of(bound) != null ? at.encoded.to() : at.encoded.from();
        return new ValueRange(at.type, new ByteRange(ofType(at.type).encoded.from(), to), null);
    }

    public static ValueRange startingWith(String prefix) {
        boolean halfPair = !prefix.isEmpty() && Character.isHighSurrogate(prefix.charAt(prefix.length() - 1));
        byte[] utf8 = (halfPair ? prefix.substring(0, prefix.length() - 1) : prefix).getBytes(UTF_8);
        byte[] start = new ByteBuilder()
                .put(TermType.STRING.tag())
                .putEscaped(utf8, 0, utf8.length)
                .toArray();
        return new ValueRange(TermType.STRING, ByteRange.prefix(start), null);
    }

    /** The values in both, which may be none. */
    public ValueRange intersect(ValueRange other) {
        return new ValueRange(type, encoded.intersect(other.encoded), point != null ? point : other.point);
    }

    public boolean isEmpty() {
        return encoded.isEmpty();
    }
}

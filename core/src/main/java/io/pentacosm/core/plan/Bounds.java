package io.pentacosm.core.plan;

import io.pentacosm.core.item.Key;
import io.pentacosm.core.layout.KeyCodec;
import io.pentacosm.core.query.KeyRange;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A set of partition keys or of ids, as ranges of their ordered encodings. Each encoding follows one leading byte, so
 * that the whole set has an end too.
 *
 * @param points whether each range holds exactly one whole key
 */
record Bounds(List<ByteRange> ranges, boolean points) {
    private static final byte[] LEAD = {1};
    static final Bounds ALL = new Bounds(List.of(ByteRange.prefix(LEAD)), false);

    /** @param wholeSize how many parts a whole key has */
    static Bounds ofKeys(List<KeyRange> keyRanges, Function<Key, byte[]> encoder, int wholeSize) {
        if (keyRanges.contains(KeyRange.ALL)) {
            return ALL;
        }
        List<ByteRange> ranges = new ArrayList<>();
        boolean points = true;
        for (KeyRange range : keyRanges) {
            ByteRange from = under(range.from(), encoder);
            ByteRange to = under(range.to(), encoder);
            ranges.add(new ByteRange(
                    range.from() == null || range.fromInclusive() ? from.from() : from.to(),
                    range.to() == null || range.toInclusive() ? to.to() : to.from()));
            points &= range.from() != null
                    && range.from().size() == wholeSize
                    && range.to() != null
                    && Arrays.equals(from.from(), to.from());
        }
        return new Bounds(ByteRange.normalize(ranges), points);
    }

    /** Keys whose first part lies in one of the ranges. */
    static Bounds ofValues(List<ValueRange> values, boolean onlyPart) {
        List<ByteRange> ranges = values.stream()
                .map(value -> new ByteRange(
                        Bytes.concat(LEAD, value.encoded().from()),
                        Bytes.concat(LEAD, value.encoded().to())))
                .toList();
        return new Bounds(
                ByteRange.normalize(ranges), onlyPart && values.stream().allMatch(value -> value.point() != null));
    }

    boolean isAll() {
        return ranges.equals(ALL.ranges);
    }

    Bounds intersect(Bounds other) {
        return isAll()
                ? other
                : other.isAll() ? this : new Bounds(ByteRange.intersect(ranges, other.ranges), points || other.points);
    }

    boolean contains(byte[] encoded) {
        return ByteRange.anyContains(ranges, Bytes.concat(LEAD, encoded));
    }

    /** Whether storage keys, which keep only so many bytes in order, tell exactly which keys are in the set. */
    boolean exactWithin(int maxBytes) {
        return points
                || ranges.stream().allMatch(range -> range.from().length <= maxBytes && range.to().length <= maxBytes);
    }

    /** The storage keys that start with the prefix and go on with a key of this set. */
    List<ByteRange> stored(byte[] prefix, int maxBytes) {
        List<ByteRange> stored = new ArrayList<>(ranges.size());
        for (ByteRange range : ranges) {
            byte[] from = withoutLead(range.from());
            byte[] to = withoutLead(range.to());
            if (points) {
                stored.add(ByteRange.prefix(Bytes.concat(prefix, KeyCodec.shortened(from, maxBytes))));
            } else if (range.from()[0] == LEAD[0]) {
                byte[] end = Bytes.concat(prefix, Arrays.copyOf(to, Math.min(to.length, maxBytes)));
                boolean open = range.to()[0] != LEAD[0] || to.length > maxBytes;
                stored.add(new ByteRange(
                        Bytes.concat(prefix, Arrays.copyOf(from, Math.min(from.length, maxBytes))),
                        open ? Bytes.afterPrefix(end) : end));
            }
        }
        return stored;
    }

    private static ByteRange under(@Nullable Key prefix, Function<Key, byte[]> encoder) {
        return ByteRange.prefix(prefix == null ? LEAD : Bytes.concat(LEAD, encoder.apply(prefix)));
    }

    private static byte[] withoutLead(byte[] bound) {
        return Arrays.copyOfRange(bound, 1, bound.length);
    }
}

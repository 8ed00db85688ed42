package io.pentacosm.table.edm;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.value.Tagged;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code Edm.DateTime}: UTC, in steps of 100 ns, within the years 1 to 9999. */
public final class DateTimes {
    public static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    public static final Instant LAST = Instant.parse("9999-12-31T23:59:59.9999999Z");

    private static final int NANOS_PER_TICK = 100;

    /** The time may be left out, and so may the offset, which is then UTC. */
    private static final DateTimeFormatter ISO_8601 = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalEnd()
            .optionalStart()
            .appendOffsetId()
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private DateTimes() {}

    /** Drops digits past the seventh. Throws {@link IllegalArgumentException} if the text is no time in range. */
    public static Instant parse(String text) {
        try {
            Instant time = ISO_8601.parse(text, OffsetDateTime::from).toInstant();
            Instant ticks = time.minusNanos(time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_TICK);
            if (!fits(ticks)) {
                throw new IllegalArgumentException("out of range");
            }
            return ticks;
        } catch (DateTimeException malformed) {
            throw new IllegalArgumentException(malformed);
        }
    }

    /** Always with seven fraction digits. Every entity needs this twice, and a formatter is several times slower. */
    public static String format(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        char[] text = "0000-00-00T00:00:00.0000000Z".toCharArray();
        putDigits(text, 3, utc.getYear());
        putDigits(text, 6, utc.getMonthValue());
        putDigits(text, 9, utc.getDayOfMonth());
        putDigits(text, 12, utc.getHour());
        putDigits(text, 15, utc.getMinute());
        putDigits(text, 18, utc.getSecond());
        putDigits(text, 26, time.getNano() / NANOS_PER_TICK);
        return new String(text);
    }

    private static void putDigits(char[] text, int last, int number) {
        for (int at = last, rest = number; rest > 0; at--, rest /= 10) {
            text[at] = (char) ('0' + rest % 10);
        }
    }

    /** The time that a stored value holds, or null if it holds none that this type can. */
    static @Nullable Instant toInstant(BsonValue value) {
        Instant time = value.isDateTime()
                ? Instant.ofEpochMilli(value.asDateTime().getValue())
                : Tagged.of(value) instanceof Tagged.Time fine ? fine.value() : null;
        return time != null && fits(time) ? time : null;
    }

    /** The time that a value of this type holds. */
    public static Instant instantOf(BsonValue value) {
        return requireNonNull(toInstant(value));
    }

    private static boolean fits(Instant time) {
        return !time.isBefore(FIRST)
                && !time.isAfter(LAST)
                && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_TICK == 0;
    }
}

package io.pentacosm.mongo.expression.date;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.error.MongoError;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time zone by its Olson name, or a fixed offset.
 *
 * @param extraSeconds holds a fixed offset, because MongoDB takes up to 99 hours and Java only 18
 */
public record Zone(ZoneId rules, int extraSeconds) {
    public static final Zone UTC = new Zone(ZoneOffset.UTC, 0);

    private static final Pattern OFFSET = Pattern.compile("([+-])(\\d\\d)(?::?(\\d\\d))?");
    private static final Set<String> NAMES = ZoneId.getAvailableZoneIds();

    /** Names in the time zone database that Java leaves out. */
    private static final Map<String, Integer> FIXED_HOURS =
            Map.of("EST", -5, "MST", -7, "HST", -10, "GMT+0", 0, "GMT-0", 0);

    public static Zone parse(String name) {
        Zone zone = find(name);
        if (zone == null) {
            throw MongoError.at(40485, "unrecognized time zone identifier: \"" + name + "\"");
        }
        return zone;
    }

    static @Nullable Zone find(String name) {
        if (NAMES.contains(name)) {
            return new Zone(ZoneId.of(name), 0);
        }
        Matcher offset = OFFSET.matcher(name);
        if (offset.matches()) {
            return ofOffset(offset.group(1), offset.group(2), offset.group(3));
        }
        Integer hours = FIXED_HOURS.get(name);
        return hours == null ? null : ofMinutes(hours * 60);
    }

    static Zone ofOffset(String sign, String hours, @Nullable String minutes) {
        return ofMinutes(Integer.parseInt(sign + "1")
                * (Integer.parseInt(hours) * 60 + Integer.parseInt(requireNonNullElse(minutes, "0"))));
    }

    static Zone ofMinutes(int minutes) {
        return new Zone(ZoneOffset.UTC, minutes * 60);
    }

    public boolean isUtc() {
        return extraSeconds == 0 && rules.normalized().equals(ZoneOffset.UTC);
    }

    public LocalDateTime localTime(long millis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), rules).plusSeconds(extraSeconds);
    }

    /**
     * A time that the clocks skipped moves forward, and one that they repeated is taken the second time.
     *
     * @throws ArithmeticException if no date can hold the time
     */
    public long millis(LocalDateTime time) {
        return time.minusSeconds(extraSeconds)
                .atZone(rules)
                .withLaterOffsetAtOverlap()
                .toInstant()
                .toEpochMilli();
    }

    /** The same time of day, so many months and days later. A repeated time keeps its offset if it can. */
    long plus(long millis, long months, long days) {
        return Instant.ofEpochMilli(millis)
                .plusSeconds(extraSeconds)
                .atZone(rules)
                .plusMonths(months)
                .plusDays(days)
                .toInstant()
                .minusSeconds(extraSeconds)
                .toEpochMilli();
    }

    int offsetSeconds(long millis) {
        return rules.getRules().getOffset(Instant.ofEpochMilli(millis)).getTotalSeconds() + extraSeconds;
    }
}

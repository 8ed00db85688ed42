package io.pentacosm.nosql.sql.function;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** A unit of the calendar or the clock, as the date functions name it. Its arithmetic throws on overflow. */
enum DatePart {
    YEAR(ChronoField.YEAR),
    MONTH(ChronoField.MONTH_OF_YEAR),
    DAY(ChronoField.DAY_OF_MONTH),
    HOUR(ChronoField.HOUR_OF_DAY),
    MINUTE(ChronoField.MINUTE_OF_HOUR),
    SECOND(ChronoField.SECOND_OF_MINUTE),
    MILLISECOND(ChronoField.MILLI_OF_SECOND),
    MICROSECOND(ChronoField.MICRO_OF_SECOND),
    NANOSECOND(ChronoField.NANO_OF_SECOND);

    private final ChronoField field;

    DatePart(ChronoField field) {
        this.field = field;
    }

    static DatePart named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "year", "yyyy", "yy" -> YEAR;
            case "month", "mm", "m" -> MONTH;
            case "day", "dd", "d" -> DAY;
            case "hour", "hh" -> HOUR;
            case "minute", "mi", "n" -> MINUTE;
            case "second", "ss", "s" -> SECOND;
            case "millisecond", "ms" -> MILLISECOND;
            case "microsecond", "mcs" -> MICROSECOND;
            case "nanosecond", "ns" -> NANOSECOND;
            default -> throw new DateTimeException("Not a part of a date: " + name);
        };
    }

    int of(LocalDateTime time) {
        return time.get(field);
    }

    LocalDateTime add(LocalDateTime time, long amount) {
        return time.plus(amount, field.getBaseUnit());
    }

    /** How many times this part changes between two dates, which is not the time that passes. */
    long boundariesBetween(LocalDateTime start, LocalDateTime end) {
        if (this == YEAR) {
            return (long) end.getYear() - start.getYear();
        }
        if (this == MONTH) {
            return end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH);
        }
        return field.getBaseUnit()
                .between(start.truncatedTo(field.getBaseUnit()), end.truncatedTo(field.getBaseUnit()));
    }

    /** The last date, at or before a time, that lies a whole number of bins from the origin. */
    LocalDateTime bin(LocalDateTime time, long size, LocalDateTime origin) {
        long bins = Math.floorDiv(boundariesBetween(origin, time), size);
        LocalDateTime start = add(origin, Math.multiplyExact(bins, size));
        return start.isAfter(time) ? add(origin, Math.multiplyExact(bins - 1, size)) : start;
    }
}

package io.pentacosm.mongo.expression.date;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbers that make up a local time, with the operator that reads each and its letter in a format. */
public enum DatePart {
    YEAR("$year", 'Y', 4),
    MONTH("$month", 'm', 2),
    DAY_OF_MONTH("$dayOfMonth", 'd', 2),
    HOUR("$hour", 'H', 2),
    MINUTE("$minute", 'M', 2),
    SECOND("$second", 'S', 2),
    MILLISECOND("$millisecond", 'L', 3),
    DAY_OF_YEAR("$dayOfYear", 'j', 3),
    DAY_OF_WEEK("$dayOfWeek", 'w', 1),
    WEEK("$week", 'U', 2),
    ISO_WEEK_YEAR("$isoWeekYear", 'G', 4),
    ISO_WEEK("$isoWeek", 'V', 2),
    ISO_DAY_OF_WEEK("$isoDayOfWeek", 'u', 1);

    private final String operator;
    private final char letter;
    private final int digits;

    DatePart(String operator, char letter, int digits) {
        this.operator = operator;
        this.letter = letter;
        this.digits = digits;
    }

    static @Nullable DatePart byLetter(char letter) {
        return Stream.of(values())
                .filter(part -> part.letter == letter)
                .findFirst()
                .orElse(null);
    }

    public String operator() {
        return operator;
    }

    int digits() {
        return digits;
    }

    public int of(LocalDateTime time) {
        return switch (this) {
            case YEAR -> time.getYear();
            case MONTH -> time.getMonthValue();
            case DAY_OF_MONTH -> time.getDayOfMonth();
            case HOUR -> time.getHour();
            case MINUTE -> time.getMinute();
            case SECOND -> time.getSecond();
            case MILLISECOND -> time.get(ChronoField.MILLI_OF_SECOND);
            case DAY_OF_YEAR -> time.getDayOfYear();
            case DAY_OF_WEEK -> time.getDayOfWeek().getValue() % 7 + 1;
            // Weeks start on Sunday, and the days before the year's first Sunday are week 0.
            case WEEK -> (time.getDayOfYear() + 7 - DAY_OF_WEEK.of(time)) / 7;
            case ISO_WEEK_YEAR -> time.get(IsoFields.WEEK_BASED_YEAR);
            case ISO_WEEK -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case ISO_DAY_OF_WEEK -> time.getDayOfWeek().getValue();
        };
    }

    /** The day with these ISO 8601 coordinates. A week or a day out of range carries over. */
    public static LocalDate isoDate(int weekYear, long week, long day) {
        return LocalDate.of(weekYear, 1, 4)
                .with(DayOfWeek.MONDAY)
                .plusWeeks(week - 1)
                .plusDays(day - 1);
    }
}

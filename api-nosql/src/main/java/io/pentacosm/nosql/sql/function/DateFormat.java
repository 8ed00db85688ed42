package io.pentacosm.nosql.sql.function;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.pentacosm.nosql.sql.value.ValueSize;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format strings of {@code DateTimeFormat}, which are .NET's custom date formats. */
final class DateFormat {
    /** An escaped character, or one specifier. */
    private static final Pattern PIECE =
            Pattern.compile("\\\\(.)|y{1,4}|M{1,4}|d{1,4}|HH?|hh?|mm?|ss?|f{1,7}|F{1,7}|tt?", Pattern.DOTALL);

    private DateFormat() {}

    static String format(LocalDateTime time, String format) {
        ValueSize.check(format.length() * 4L);
        return PIECE.matcher(format)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        piece.group(1) != null ? piece.group(1) : specifier(time, piece.group())));
    }

    private static String specifier(LocalDateTime time, String specifier) {
        int width = specifier.length();
        TextStyle style = width == 3 ? TextStyle.SHORT : TextStyle.FULL;
        return switch (specifier.charAt(0)) {
            case 'y' -> padded(width <= 2 ? time.getYear() % 100 : time.getYear(), width);
            case 'M' ->
                width <= 2
                        ? padded(time.getMonthValue(), width)
                        : time.getMonth().getDisplayName(style, Locale.US);
            case 'd' ->
                width <= 2
                        ? padded(time.getDayOfMonth(), width)
                        : time.getDayOfWeek().getDisplayName(style, Locale.US);
            case 'H' -> padded(time.getHour(), width);
            case 'h' -> padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), width);
            case 'm' -> padded(time.getMinute(), width);
            case 's' -> padded(time.getSecond(), width);
            case 'f' -> fraction(time, width);
            case 'F' -> CharMatcher.is('0').trimTrailingFrom(fraction(time, width));
            default -> (time.getHour() < 12 ? "AM" : "PM").substring(0, width);
        };
    }

    private static String fraction(LocalDateTime time, int digits) {
        return padded(time.get(ChronoField.NANO_OF_SECOND), 9).substring(0, digits);
    }

    private static String padded(int number, int width) {
        return Strings.padStart(Integer.toString(number), width, '0');
    }
}

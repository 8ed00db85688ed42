package io.pentacosm.mongo.expression.date;

import io.pentacosm.mongo.error.MongoError;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.util.Locale;
import org.bson.BsonTimestamp;

/** A format such as {@code %Y-%m-%d}, which writes dates and reads them. */
public final class DateFormat {
    public static final DateFormat ISO = forWriting("%Y-%m-%dT%H:%M:%S.%LZ");

    private static final int MAX_YEAR = 9999;

    private final String format;

    private DateFormat(String format, String letters) {
        this.format = format;
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', at + 2)) {
            if (at + 1 == format.length()) {
                throw MongoError.at(18535, "Unmatched '%' at end of format string");
            }
            if (letters.indexOf(format.charAt(at + 1)) < 0) {
                throw MongoError.at(
                        18536, "Invalid format character '%" + format.charAt(at + 1) + "' in format string");
            }
        }
    }

    public static DateFormat forWriting(String format) {
        return new DateFormat(format, "bBdGHjLmMSuUVwYzZ%");
    }

    public static DateFormat forReading(String format) {
        return new DateFormat(format, "bBdGHjLmMSuVYzZ%");
    }

    /** A timestamp as the older string operators show it. */
    public static String timestamp(BsonTimestamp timestamp) {
        LocalDateTime time = Zone.UTC.localTime(Integer.toUnsignedLong(timestamp.getTime()) * 1000);
        return String.format(
                Locale.ENGLISH,
                "%tb %2d %tT:%s",
                time,
                time.getDayOfMonth(),
                time,
                Integer.toUnsignedString(timestamp.getInc()));
    }

    public String write(long millis, Zone zone) {
        LocalDateTime time = zone.localTime(millis);
        int offsetMinutes = zone.offsetSeconds(millis) / 60;
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < format.length()) {
            char next = format.charAt(at++);
            text.append(next == '%' ? field(format.charAt(at++), time, offsetMinutes) : String.valueOf(next));
        }
        return text.toString();
    }

    private static String field(char letter, LocalDateTime time, int offsetMinutes) {
        DatePart part = DatePart.byLetter(letter);
        if (part != null) {
            return padded(part.of(time), part.digits());
        }
        return switch (letter) {
            case 'b' -> time.getMonth().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
            case 'B' -> time.getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
            case 'z' ->
                (offsetMinutes < 0 ? "-" : "+")
                        + padded(Math.abs(offsetMinutes) / 60, 2)
                        + padded(Math.abs(offsetMinutes) % 60, 2);
            case 'Z' -> Integer.toString(offsetMinutes);
            default -> "%";
        };
    }

    private static String padded(int number, int digits) {
        if (number < 0 || number > MAX_YEAR) {
            throw MongoError.at(
                    18537,
                    "Could not convert date to string: date component was outside the supported range of 0-9999: "
                            + number);
        }
        String text = Integer.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }

    /** Reads text that follows this format exactly. */
    public long read(String text, Zone zone) {
        DateScanner scanner = new DateScanner(text);
        int at = 0;
        while (at < format.length()) {
            char next = format.charAt(at++);
            if (next == '%') {
                scanner.readField(format.charAt(at++));
            } else {
                scanner.readLiteral(next);
            }
        }
        return scanner.finish(zone);
    }
}

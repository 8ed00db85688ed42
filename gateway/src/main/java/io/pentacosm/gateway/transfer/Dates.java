package io.pentacosm.gateway.transfer;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.Tagged;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;
import org.bson.BsonValue;

/** Reads ISO 8601 as programs write it: the time may be missing or follow a space, and the zone, if missing, is UTC. */
final class Dates {
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX][XX][X]")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** Three numbers, or two and a month's name, as in 31/01/2030, 2030.1.31, 31-Jan-30 and January 31, 2030. */
    private static final Pattern LOCAL_SPELLING = Pattern.compile(
            "(?!\\d{4}-\\d\\d-\\d\\d)(\\d{1,2}([/.-])\\d{1,2}\\2(\\d\\d){1,2}|\\d{4}([/.-])\\d{1,2}\\4\\d{1,2}"
                    + "|\\d{1,2}\\.?[ -]\\p{L}{3,9}\\.?[ -](\\d\\d){1,2}|\\p{L}{3,9}\\.? \\d{1,2},? \\d{4})($|,? \\d{1,2}:)");

    private Dates() {}

    /** Whether the text starts like a date that is not in ISO 8601. */
    static boolean isSpeltLocally(String text) {
        return LOCAL_SPELLING.matcher(text).lookingAt();
    }

    static BsonValue parse(String text) {
        try {
            return Tagged.time(
                    OffsetDateTime.parse(text.replace(' ', 'T'), FORMAT).toInstant());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw CoreException.invalid("'" + text + "' is not a date such as 2030-01-31 or 2030-01-31T12:00:00Z.");
        }
    }
}

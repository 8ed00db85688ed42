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

    private Dates() {}

    static BsonValue parse(String text) {
        try {
            return Tagged.time(
                    OffsetDateTime.parse(text.replace(' ', 'T'), FORMAT).toInstant());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw CoreException.invalid("'" + text + "' is not a date such as 2030-01-31 or 2030-01-31T12:00:00Z.");
        }
    }
}

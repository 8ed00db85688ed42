package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.CONVERSION_FAILURE;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.expression.date.DateFormat;
import io.pentacosm.mongo.expression.date.DatePart;
import io.pentacosm.mongo.expression.date.FreeFormDates;
import io.pentacosm.mongo.expression.date.Zone;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonValue;

/** Operators that take dates apart, into numbers or text, and put them together. */
final class DatePartOperators {
    private static final List<String> CALENDAR_PARTS = List.of("year", "month", "day");
    private static final List<String> ISO_PARTS = List.of("isoWeekYear", "isoWeek", "isoDayOfWeek");
    private static final List<String> TIME_PARTS = List.of("hour", "minute", "second", "millisecond");
    private static final int MAX_YEAR = 9999;

    private DatePartOperators() {}

    static void addTo(OperatorTable table) {
        for (DatePart part : DatePart.values()) {
            table.add(part.operator(), call -> onePart(call, part));
        }
        table.add("$dateToParts", DatePartOperators::toParts);
        table.add("$dateFromParts", DatePartOperators::fromParts);
        table.add("$dateToString", DatePartOperators::toText);
        table.add("$dateFromString", DatePartOperators::fromText);
    }

    private static Node onePart(Call call, DatePart part) {
        if (call.operand() instanceof BsonArray array && array.size() != 1) {
            throw call.error(40536, "accepts exactly one argument if given an array, but was given " + array.size());
        }
        boolean byName = call.operand() instanceof BsonDocument given
                && !Values.firstName(given).startsWith("$");
        NamedOperands named = byName ? call.named(40535, 40535, "date", "timezone") : null;
        Node date = named == null ? call.operands().get(0) : named.required("date", 40539);
        DateOperands.ZoneOperand timezone = DateOperands.zone(call, named == null ? null : named.optional("timezone"));
        return frame -> {
            BsonValue value = date.present(frame);
            if (value == null) {
                return BsonNull.VALUE;
            }
            long millis = DateOperands.millis(call, value, 16006);
            Zone zone = timezone.evaluate(frame);
            if (zone == null) {
                return BsonNull.VALUE;
            }
            int number = part.of(zone.localTime(millis));
            return part == DatePart.ISO_WEEK_YEAR ? new BsonInt64(number) : new BsonInt32(number);
        };
    }

    private static Node toParts(Call call) {
        NamedOperands named = call.named(40524, 40520, "date", "timezone", "iso8601");
        Node date = named.required("date", 40522);
        DateOperands.ZoneOperand timezone = DateOperands.zone(call, named.optional("timezone"));
        Node iso = named.orElse("iso8601", false);
        return frame -> {
            BsonValue value = date.present(frame);
            Zone zone = timezone.evaluate(frame);
            BsonValue flag = zone == null ? null : iso.present(frame);
            if (flag != null && !flag.isBoolean()) {
                throw call.wrongType(40521, "iso8601 to be a bool", flag);
            }
            if (value == null || zone == null || flag == null) {
                return BsonNull.VALUE;
            }
            LocalDateTime time = zone.localTime(DateOperands.millis(call, value, 16006));
            BsonDocument parts = new BsonDocument();
            if (Types.isTruthy(flag)) {
                put(parts, ISO_PARTS, time, DatePart.ISO_WEEK_YEAR, DatePart.ISO_WEEK, DatePart.ISO_DAY_OF_WEEK);
            } else {
                put(parts, CALENDAR_PARTS, time, DatePart.YEAR, DatePart.MONTH, DatePart.DAY_OF_MONTH);
            }
            put(parts, TIME_PARTS, time, DatePart.HOUR, DatePart.MINUTE, DatePart.SECOND, DatePart.MILLISECOND);
            return parts;
        };
    }

    private static void put(BsonDocument target, List<String> names, LocalDateTime time, DatePart... parts) {
        for (int i = 0; i < parts.length; i++) {
            target.put(names.get(i), new BsonInt32(parts[i].of(time)));
        }
    }

    private static Node fromParts(Call call) {
        NamedOperands named = call.named(
                40519,
                40518,
                Stream.of(CALENDAR_PARTS, ISO_PARTS, TIME_PARTS, List.of("timezone"))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        boolean iso = !named.has("year");
        if (iso && !named.has("isoWeekYear")) {
            throw call.error(40516, "requires either 'year' or 'isoWeekYear' to be present");
        }
        if ((iso ? CALENDAR_PARTS : ISO_PARTS).stream().anyMatch(named::has)) {
            throw call.error(iso ? 40525 : 40489, "does not allow mixing natural dates with ISO dates");
        }
        List<String> names = Stream.concat(TIME_PARTS.stream(), (iso ? ISO_PARTS : CALENDAR_PARTS).stream())
                .toList();
        List<Node> operands = names.stream()
                .map(name -> named.orElse(name, TIME_PARTS.contains(name) ? 0 : 1))
                .toList();
        DateOperands.ZoneOperand timezone = DateOperands.zone(call, named.optional("timezone"));
        return frame -> {
            long[] parts = new long[names.size()];
            for (int i = 0; i < parts.length; i++) {
                BsonValue value = operands.get(i).present(frame);
                if (value == null) {
                    return BsonNull.VALUE;
                }
                parts[i] = checkedPart(call, names.get(i), value);
            }
            Zone zone = timezone.evaluate(frame);
            return zone == null ? BsonNull.VALUE : assemble(parts, iso, zone);
        };
    }

    private static long checkedPart(Call call, String name, BsonValue value) {
        Long part = Numerics.exactLong(value);
        if (part == null) {
            throw call.error(40515, "requires '" + name + "' to be an integer, found " + Values.quote(value));
        }
        if (name.equals("year") || name.equals("isoWeekYear")) {
            if (part < 1 || part > MAX_YEAR) {
                throw call.error(
                        name.equals("year") ? 40523 : 31095,
                        "requires '" + name + "' to be in the range 1 to 9999, found " + part);
            }
        } else if (!name.endsWith("second") && part.longValue() != part.shortValue()) {
            throw call.error(31034, "requires '" + name + "' to be in the range [-32768, 32767], found " + part);
        }
        return part;
    }

    /** The parts are the four of the time, then the three of the day. Any that is out of range carries over. */
    private static BsonValue assemble(long[] parts, boolean iso, Zone zone) {
        int year = (int) parts[4];
        LocalDate day = iso
                ? DatePart.isoDate(year, parts[5], parts[6])
                : LocalDate.of(year, 1, 1).plusMonths(parts[5] - 1).plusDays(parts[6] - 1);
        try {
            return new BsonDateTime(zone.millis(day.atStartOfDay()
                    .plusHours(parts[0])
                    .plusMinutes(parts[1])
                    .plusSeconds(parts[2])
                    .plus(parts[3], ChronoUnit.MILLIS)));
        } catch (ArithmeticException | DateTimeException overflow) {
            throw MongoError.at(159, "The parts of the date are out of range");
        }
    }

    private static Node toText(Call call) {
        NamedOperands named = call.named(18629, 18534, "date", "format", "timezone", "onNull");
        Node date = named.required("date", 18628);
        Node format = named.optional("format");
        DateOperands.ZoneOperand timezone = DateOperands.zone(call, named.optional("timezone"));
        Node onNull = named.orElse("onNull", BsonNull.VALUE);
        return frame -> {
            BsonValue value = date.present(frame);
            BsonValue pattern = format == null ? null : format.present(frame);
            DateFormat chosen = pattern == null ? null : DateFormat.forWriting(call.string(pattern, 18533));
            Zone zone = timezone.evaluate(frame);
            if (value == null) {
                return onNull.evaluate(frame);
            }
            if (zone == null || (format != null && chosen == null)) {
                return BsonNull.VALUE;
            }

            return StringOperators.bounded(
                    requireNonNullElse(chosen, DateFormat.ISO).write(DateOperands.millis(call, value, 16006), zone));
        };
    }

    private static Node fromText(Call call) {
        NamedOperands named = call.named(40540, 40541, "dateString", "format", "timezone", "onNull", "onError");
        Node input = named.required("dateString", 40542);
        Node format = named.optional("format");
        DateOperands.ZoneOperand timezone = DateOperands.zone(call, named.optional("timezone"));
        Node onNull = named.orElse("onNull", BsonNull.VALUE);
        Node onError = named.optional("onError");
        return frame -> {
            BsonValue value = input.present(frame);
            BsonValue pattern = format == null ? null : format.present(frame);
            DateFormat chosen = pattern == null ? null : DateFormat.forReading(call.string(pattern, 40684));
            Zone zone = timezone.evaluate(frame);
            if (value == null) {
                return onNull.evaluate(frame);
            }
            return TypeOperators.attempt(frame, onError, () -> {
                String text = call.string(value, CONVERSION_FAILURE.number());
                if (zone == null || (format != null && chosen == null)) {
                    return BsonNull.VALUE;
                }
                return new BsonDateTime(chosen == null ? FreeFormDates.read(text, zone) : chosen.read(text, zone));
            });
        };
    }
}

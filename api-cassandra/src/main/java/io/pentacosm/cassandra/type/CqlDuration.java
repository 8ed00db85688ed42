package io.pentacosm.cassandra.type;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code duration}. Months, days and nanoseconds stay apart because none is a fixed multiple of the next. */
public record CqlDuration(int months, int days, long nanos) {
    private static final Pattern PART = Pattern.compile("(\\d+)(y|mo|w|d|h|ms|us|µs|ns|m|s)");
    private static final Pattern ISO =
            Pattern.compile("P(?:(\\d+)Y)?(?:(\\d+)M)?(?:(\\d+)D)?(?:T(?:(\\d+)H)?(?:(\\d+)M)?(?:(\\d+)S)?)?");
    private static final Pattern ISO_ALTERNATIVE =
            Pattern.compile("P(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)");
    private static final Pattern ISO_WEEKS = Pattern.compile("P(\\d+)W");
    private static final List<Unit> ISO_UNITS = List.of(Unit.Y, Unit.MO, Unit.D, Unit.H, Unit.M, Unit.S);
    private static final CqlDuration ZERO = new CqlDuration(0, 0, 0);

    private enum Unit {
        Y(12, 0, 0),
        MO(1, 0, 0),
        W(0, 7, 0),
        D(0, 1, 0),
        H(0, 0, 3_600_000_000_000L),
        M(0, 0, 60_000_000_000L),
        S(0, 0, 1_000_000_000),
        MS(0, 0, 1_000_000),
        US(0, 0, 1_000),
        NS(0, 0, 1);

        private final int months;
        private final int days;
        private final long nanos;

        Unit(int months, int days, long nanos) {
            this.months = months;
            this.days = days;
            this.nanos = nanos;
        }
    }

    public static CqlDuration of(Value value) {
        return read(value.buffer());
    }

    private static CqlDuration read(ByteBuffer source) {
        return new CqlDuration(
                Math.toIntExact(Vints.readSigned(source)),
                Math.toIntExact(Vints.readSigned(source)),
                Vints.readSigned(source));
    }

    static boolean isValid(Value value) {
        try {
            ByteBuffer source = value.buffer();
            CqlDuration duration = read(source);
            return !source.hasRemaining()
                    && !(duration.isNegative() && duration.times(-1).isNegative());
        } catch (BufferUnderflowException | ArithmeticException malformed) {
            return false;
        }
    }

    /** Reads {@code 1h30m} or ISO 8601. Throws {@link IllegalArgumentException} or {@link ArithmeticException}. */
    static CqlDuration parse(String text) {
        boolean negative = text.startsWith("-");
        String unsigned = negative ? text.substring(1) : text;
        return (unsigned.startsWith("P") ? parseIso(unsigned) : parseUnits(unsigned)).times(negative ? -1 : 1);
    }

    private static CqlDuration parseUnits(String text) {
        Matcher part = PART.matcher(Ascii.toLowerCase(text));
        CqlDuration sum = ZERO;
        int previous = -1;
        do {
            if (!part.lookingAt()) {
                throw new IllegalArgumentException();
            }
            Unit unit = Unit.valueOf(Ascii.toUpperCase(part.group(2).replace('µ', 'u')));
            int rank = List.of(Unit.values()).indexOf(unit);
            if (rank <= previous) {
                throw new IllegalArgumentException();
            }
            previous = rank;
            sum = sum.plus(part.group(1), unit);
        } while (part.region(part.end(), text.length()).regionStart() < text.length());
        return sum;
    }

    private static CqlDuration parseIso(String text) {
        Matcher weeks = ISO_WEEKS.matcher(text);
        if (weeks.matches()) {
            return ZERO.plus(weeks.group(1), Unit.W);
        }
        Matcher parts = (text.contains("-") ? ISO_ALTERNATIVE : ISO).matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        CqlDuration sum = ZERO;
        for (int i = 0; i < ISO_UNITS.size(); i++) {
            sum = sum.plus(requireNonNullElse(parts.group(i + 1), "0"), ISO_UNITS.get(i));
        }
        return sum;
    }

    private CqlDuration plus(String digits, Unit unit) {
        long count = Long.parseLong(digits);
        return new CqlDuration(
                Math.addExact(months, Math.toIntExact(Math.multiplyExact(count, unit.months))),
                Math.addExact(days, Math.toIntExact(Math.multiplyExact(count, unit.days))),
                Math.addExact(nanos, Math.multiplyExact(count, unit.nanos)));
    }

    public CqlDuration times(int factor) {
        return new CqlDuration(months * factor, days * factor, nanos * factor);
    }

    public boolean isNegative() {
        return months < 0 || days < 0 || nanos < 0;
    }

    /** The moment this long after the given one, on the UTC calendar. */
    public long addTo(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis)
                .atZone(ZoneOffset.UTC)
                .plusMonths(months)
                .plusDays(days)
                .plusNanos(nanos)
                .toInstant()
                .toEpochMilli();
    }

    public Value toValue() {
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        Vints.writeSigned(months, target);
        Vints.writeSigned(days, target);
        Vints.writeSigned(nanos, target);
        return Value.of(target.toByteArray());
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(isNegative() ? "-" : "");
        append(text, months, List.of(Unit.Y, Unit.MO));
        append(text, days, List.of(Unit.D));
        append(text, nanos, List.of(Unit.H, Unit.M, Unit.S, Unit.MS, Unit.US, Unit.NS));
        return text.isEmpty() ? "0s" : text.toString();
    }

    private static void append(StringBuilder text, long amount, List<Unit> units) {
        long rest = amount;
        for (Unit unit : units) {
            long size = unit.months + unit.days + unit.nanos;
            if (rest / size != 0) {
                text.append(Math.abs(rest / size)).append(Ascii.toLowerCase(unit.name()));
            }
            rest %= size;
        }
    }
}

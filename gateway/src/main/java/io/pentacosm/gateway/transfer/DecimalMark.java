package io.pentacosm.gateway.transfer;

import com.google.common.primitives.Longs;
import io.pentacosm.core.value.Numbers;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.bson.BsonDouble;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The two ways in which spreadsheets write numbers: 1,234.5 and 1.234,5. */
public enum DecimalMark {
    POINT(".", ","),
    COMMA(",", ".");

    private static final int DOUBLE_DIGITS = 17;
    private static final char MINUS_SIGN = '\u2212';

    private final String mark;
    private final Pattern grouping;
    private final Pattern number;

    DecimalMark(String mark, String otherMark) {
        this.mark = mark;
        String group = "[" + otherMark + "'\u00A0\u202F]";
        this.grouping = Pattern.compile(group);
        // An exponent needs a fraction or a sign, since 12e3 is more often a code than a number.
        this.number = Pattern.compile(
                "-?(0|[1-9]\\d{0,19}|[1-9]\\d{0,2}(%s\\d{3}){1,6})([%s]\\d{1,40}([eE][-+]?\\d{1,3})?|[eE][-+]\\d{1,3})?"
                        .formatted(group, mark));
    }

    /** The number in a cell, or null if reading it as one would lose something, such as a leading zero or a digit. */
    @Nullable
    BsonValue parse(String text) {
        String cell = text.replace(MINUS_SIGN, '-');
        if (!number.matcher(cell).matches() || cell.equals("-0")) {
            return null;
        }
        String plain = grouping.matcher(cell).replaceAll("").replace(mark, ".");
        if (plain.chars().allMatch(c -> c == '-' || Character.isDigit(c))) {
            Long whole = Longs.tryParse(plain);
            return whole == null ? null : Numbers.narrowest(whole);
        }
        double real = Double.parseDouble(plain);
        var exact = new BigDecimal(plain);
        boolean kept = Double.isFinite(real)
                && (real != 0 || exact.signum() == 0)
                && exact.stripTrailingZeros().precision() <= DOUBLE_DIGITS;
        return kept ? new BsonDouble(real) : null;
    }
}

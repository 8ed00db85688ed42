package io.pentacosm.mongo.expression.number;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Doubles as MongoDB spells them. */
public final class DoubleText {
    private static final int BRIEF_DIGITS = 6;
    private static final int MAX_PLAIN_DIGITS = 16;

    private DoubleText() {}

    /** The shortest text that reads back as the value. */
    public static String shortest(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        // Before Java 19, Double.toString sometimes has a digit too many.
        BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true));
        // Java's rule keeps two digits, where one may be enough for the least numbers.
        BigDecimal single = digits.round(new MathContext(1, RoundingMode.HALF_EVEN));
        return spell(value, single.doubleValue() == value ? single : digits, MAX_PLAIN_DIGITS);
    }

    /** Six digits, as C's {@code %g} gives. */
    public static String brief(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : (value < 0 ? "-inf" : "inf");
        }
        return spell(
                value,
                new BigDecimal(value).round(new MathContext(BRIEF_DIGITS, RoundingMode.HALF_EVEN)),
                BRIEF_DIGITS);
    }

    private static String spell(double value, BigDecimal rounded, int maxPlainDigits) {
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal digits = rounded.abs().stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < maxPlainDigits) {
            return sign + digits.toPlainString();
        }
        return sign
                + digits.scaleByPowerOfTen(-exponent).toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }
}

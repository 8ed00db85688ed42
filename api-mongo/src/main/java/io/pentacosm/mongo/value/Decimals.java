package io.pentacosm.mongo.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.bson.BsonDecimal128;
import org.bson.BsonNumber;
import org.bson.types.Decimal128;

/** IEEE 754 decimal arithmetic: {@link BigDecimal} plus NaN, the infinities, negative zero and a bounded exponent. */
public final class Decimals {
    private static final int DIGITS = 34;
    private static final int MAX_EXPONENT = 6111;
    private static final int MIN_EXPONENT = -6176;
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

    private Decimals() {}

    /** The number as a decimal. A double keeps exactly 15 digits, as in MongoDB. */
    public static Decimal128 of(BsonNumber number) {
        if (number instanceof BsonDecimal128 decimal) {
            return decimal.getValue();
        }
        if (!number.isDouble()) {
            return new Decimal128(number.longValue());
        }
        double real = number.doubleValue();
        if (!Double.isFinite(real)) {
            return special(real);
        }
        if (real == 0) {
            return withSign(Decimal128.POSITIVE_ZERO, Math.copySign(1, real) < 0);
        }
        BigDecimal rounded = new BigDecimal(real).round(DOUBLE_DIGITS);
        return new Decimal128(rounded.setScale(rounded.scale() + DOUBLE_DIGITS.getPrecision() - rounded.precision()));
    }

    /** The nearest decimal: infinite past the largest, zero below the smallest. */
    public static Decimal128 round(BigDecimal value) {
        BigDecimal rounded = value.round(MathContext.DECIMAL128);
        int exponent = -rounded.scale();
        if (exponent < MIN_EXPONENT) {
            rounded = exponent < MIN_EXPONENT - DIGITS
                    ? BigDecimal.valueOf(0, -MIN_EXPONENT)
                    : value.setScale(-MIN_EXPONENT, RoundingMode.HALF_EVEN);
        } else if (exponent > MAX_EXPONENT) {
            if (rounded.signum() != 0 && rounded.precision() + exponent > DIGITS + MAX_EXPONENT) {
                return special(value.signum() * Double.POSITIVE_INFINITY);
            }
            rounded = rounded.setScale(-MAX_EXPONENT, RoundingMode.UNNECESSARY);
        }
        return withSign(new Decimal128(rounded), value.signum() < 0);
    }

    /** The value of a finite decimal, negative zero included. */
    public static BigDecimal exact(Decimal128 value) {
        BigDecimal magnitude = withSign(value, false).bigDecimalValue();
        return value.isNegative() ? magnitude.negate() : magnitude;
    }

    public static boolean isFinite(Decimal128 value) {
        return !value.isNaN() && !value.isInfinite();
    }

    public static boolean isZero(Decimal128 value) {
        return isFinite(value) && exact(value).signum() == 0;
    }

    public static Decimal128 withSign(Decimal128 value, boolean negative) {
        long high = negative ? value.getHigh() | Long.MIN_VALUE : value.getHigh() & Long.MAX_VALUE;
        return Decimal128.fromIEEE754BIDEncoding(high, value.getLow());
    }

    public static Decimal128 add(Decimal128 left, Decimal128 right) {
        if (left.isNaN() || right.isNaN()) {
            return left.isNaN() ? left : right;
        }
        if (!isFinite(left) || !isFinite(right)) {
            return special(outline(left) + outline(right));
        }
        BigDecimal sum = exact(left).add(exact(right));
        return sum.signum() == 0 ? withSign(round(sum), left.isNegative() && right.isNegative()) : round(sum);
    }

    public static Decimal128 multiply(Decimal128 left, Decimal128 right) {
        if (!isFinite(left) || !isFinite(right)) {
            return special(outline(left) * outline(right));
        }
        return withSign(round(exact(left).multiply(exact(right))), left.isNegative() != right.isNegative());
    }

    /** A double that behaves as the decimal does beside NaN and the infinities. */
    private static double outline(Decimal128 value) {
        return isFinite(value) ? exact(value).signum() : value.doubleValue();
    }

    private static Decimal128 special(double value) {
        return Double.isNaN(value) ? Decimal128.NaN : withSign(Decimal128.POSITIVE_INFINITY, value < 0);
    }
}

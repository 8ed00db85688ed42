package io.pentacosm.mongo.value;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/** Comparison, conversion and arithmetic across the four numeric types. */
public final class Numerics {
    private static final double TWO_TO_63 = 0x1p63;

    private Numerics() {}

    public static boolean isInteger(@Nullable BsonValue value) {
        return value instanceof BsonInt32 || value instanceof BsonInt64;
    }

    public static boolean isNaN(@Nullable BsonValue value) {
        return value instanceof BsonDouble real
                ? Double.isNaN(real.getValue())
                : value instanceof BsonDecimal128 decimal && decimal.getValue().isNaN();
    }

    public static boolean isFinite(BsonNumber number) {
        return number instanceof BsonDecimal128 decimal
                ? Decimals.isFinite(decimal.getValue())
                : Double.isFinite(number.doubleValue());
    }

    public static boolean isZero(BsonNumber number) {
        return number instanceof BsonDecimal128 decimal
                ? Decimals.isZero(decimal.getValue())
                : number.doubleValue() == 0;
    }

    public static double toDouble(BsonNumber number) {
        return Numbers.nearestDouble(number);
    }

    /** The exact value of a finite number. */
    public static BigDecimal exact(BsonNumber number) {
        return requireNonNull(Numbers.exact(number));
    }

    /** The value as a long, or null unless it is a number that a long holds exactly. */
    public static @Nullable Long exactLong(@Nullable BsonValue value) {
        if (!(value instanceof BsonNumber number) || !isFinite(number)) {
            return null;
        }
        if (isInteger(number)) {
            return number.longValue();
        }
        if (number instanceof BsonDouble real) {
            double given = real.getValue();
            return given == Math.rint(given) && given >= -TWO_TO_63 && given < TWO_TO_63 ? (long) given : null;
        }
        try {
            return exact(number).longValueExact();
        } catch (ArithmeticException inexact) {
            return null;
        }
    }

    /** The value as an int, or null unless it is a number that an int holds exactly. */
    public static @Nullable Integer exactInt(@Nullable BsonValue value) {
        Long whole = exactLong(value);
        return whole != null && whole.longValue() == whole.intValue() ? whole.intValue() : null;
    }

    /** The nearest long, as MongoDB reads options: doubles are truncated, decimals rounded, and NaN is zero. */
    public static long clampedLong(BsonNumber number) {
        if (isInteger(number)) {
            return number.longValue();
        }
        double real = toDouble(number);
        if (number.isDouble() || !(Math.abs(real) < TWO_TO_63)) {
            return (long) real;
        }
        return exact(number).setScale(0, RoundingMode.HALF_EVEN).longValue();
    }

    /** By value, whatever the types. NaN equals itself and is less than every other number. */
    public static int compare(BsonNumber left, BsonNumber right) {
        if (isInteger(left) && isInteger(right)) {
            return Long.compare(left.longValue(), right.longValue());
        }
        if (isNaN(left) || isNaN(right)) {
            return Boolean.compare(isNaN(right), isNaN(left));
        }
        if (fitsDouble(left) && fitsDouble(right)) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        }
        if (!isFinite(left) || !isFinite(right)) {
            return Double.compare(isFinite(left) ? 0 : toDouble(left), isFinite(right) ? 0 : toDouble(right));
        }
        return exact(left).compareTo(exact(right));
    }

    private static boolean fitsDouble(BsonNumber number) {
        return number.isDouble() || (isInteger(number) && !Numbers.isWideInteger(number));
    }

    /** The sum in the wider of the two types, or null where it overflows an int64. */
    public static @Nullable BsonNumber add(BsonNumber left, BsonNumber right) {
        return combine(left, right, Math::addExact, Double::sum, Decimals::add);
    }

    /** The product in the wider of the two types, or null where it overflows an int64. */
    public static @Nullable BsonNumber multiply(BsonNumber left, BsonNumber right) {
        return combine(left, right, Math::multiplyExact, (a, b) -> a * b, Decimals::multiply);
    }

    private static @Nullable BsonNumber combine(
            BsonNumber left,
            BsonNumber right,
            LongBinaryOperator longs,
            DoubleBinaryOperator doubles,
            BinaryOperator<Decimal128> decimals) {
        if (left.isDecimal128() || right.isDecimal128()) {
            return new BsonDecimal128(decimals.apply(Decimals.of(left), Decimals.of(right)));
        }
        if (left.isDouble() || right.isDouble()) {
            return new BsonDouble(doubles.applyAsDouble(left.doubleValue(), right.doubleValue()));
        }
        try {
            long result = longs.applyAsLong(left.longValue(), right.longValue());
            return left.isInt32() && right.isInt32() ? (BsonNumber) Numbers.narrowest(result) : new BsonInt64(result);
        } catch (ArithmeticException overflow) {
            return null;
        }
    }
}

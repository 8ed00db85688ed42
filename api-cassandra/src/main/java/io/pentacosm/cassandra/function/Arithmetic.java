package io.pentacosm.cassandra.function;

import static io.pentacosm.cassandra.type.NativeType.ASCII;
import static io.pentacosm.cassandra.type.NativeType.BIGINT;
import static io.pentacosm.cassandra.type.NativeType.DECIMAL;
import static io.pentacosm.cassandra.type.NativeType.DOUBLE;
import static io.pentacosm.cassandra.type.NativeType.FLOAT;
import static io.pentacosm.cassandra.type.NativeType.INT;
import static io.pentacosm.cassandra.type.NativeType.SMALLINT;
import static io.pentacosm.cassandra.type.NativeType.TEXT;
import static io.pentacosm.cassandra.type.NativeType.TINYINT;
import static io.pentacosm.cassandra.type.NativeType.VARINT;

import com.google.common.primitives.Ints;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** The operators on numbers and text. Integers of a fixed width wrap around. */
final class Arithmetic {
    private static final int MIN_QUOTIENT_DIGITS = 32;
    private static final int MAX_QUOTIENT_SCALE = 1000;

    private Arithmetic() {}

    static void addTo(Functions functions) {
        for (NativeType left : Numerics.TYPES) {

            functions.add(
                    "-", Overload.unary(left, left, value -> Numerics.write(left, negate(Numerics.read(left, value)))));
            for (NativeType right : Numerics.TYPES) {
                NativeType result = resultType(left, right);
                for (char operator : "+-*/%".toCharArray()) {
                    functions.add(
                            String.valueOf(operator),
                            Overload.binary(
                                    left,
                                    right,
                                    result,
                                    (x, y) -> Numerics.write(
                                            result,
                                            apply(operator, result, Numerics.read(left, x), Numerics.read(right, y)))));
                }
            }
        }
        for (NativeType left : List.of(TEXT, ASCII)) {
            for (NativeType right : List.of(TEXT, ASCII)) {
                functions.add(
                        "+",
                        Overload.binary(
                                left, right, left == right ? left : TEXT, (x, y) -> Value.of(x.asText() + y.asText())));
            }
        }
    }

    private static NativeType resultType(NativeType left, NativeType right) {
        boolean floating = Numerics.isFloating(left) || Numerics.isFloating(right);
        if (left.width() == 0 || right.width() == 0) {
            return floating ? DECIMAL : VARINT;
        }
        return switch (Math.max(left.width(), right.width())) {
            case 1 -> TINYINT;
            case 2 -> SMALLINT;
            case 4 -> floating ? FLOAT : INT;
            default -> floating ? DOUBLE : BIGINT;
        };
    }

    static Number negate(Number number) {
        if (number instanceof Float || number instanceof Double) {
            return -number.doubleValue();
        }
        return number instanceof BigDecimal decimal
                ? decimal.negate()
                : Numerics.varint(number).negate();
    }

    private static Number apply(char operator, NativeType result, Number left, Number right) {
        return switch (result) {
            case DECIMAL -> onDecimals(operator, operand(left), operand(right));
            case DOUBLE -> Double.valueOf(onDoubles(operator, left.doubleValue(), right.doubleValue()));
            case FLOAT -> Double.valueOf(onDoubles(operator, left.floatValue(), right.floatValue()));
            default -> onIntegers(operator, Numerics.varint(left), Numerics.varint(right));
        };
    }

    /** Cassandra takes an integer through a double, which shows in the result's scale. Here it never costs digits. */
    private static BigDecimal operand(Number number) {
        BigDecimal exact = Numerics.decimal(number);
        BigDecimal scaled = number instanceof Long ? BigDecimal.valueOf(number.doubleValue()) : exact;
        return scaled.compareTo(exact) == 0 ? scaled : exact;
    }

    private static double onDoubles(char operator, double left, double right) {
        return switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            default -> left % right;
        };
    }

    private static BigInteger onIntegers(char operator, BigInteger left, BigInteger right) {
        return switch (operator) {
            case '+' -> left.add(right);
            case '-' -> left.subtract(right);
            case '*' -> left.multiply(right);
            case '/' -> left.divide(right);
            default -> left.remainder(right);
        };
    }

    private static BigDecimal onDecimals(char operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case '+' -> left.add(right, Numerics.MAX_PRECISION);
            case '-' -> left.subtract(right, Numerics.MAX_PRECISION);
            case '*' -> left.multiply(right, Numerics.MAX_PRECISION);
            case '/' -> divide(Numerics.bounded(left), Numerics.bounded(right));
            default -> Numerics.bounded(left).remainder(Numerics.bounded(right));
        };
    }

    private static BigDecimal divide(BigDecimal left, BigDecimal right) {
        int magnitude = (left.precision() - left.scale()) - (right.precision() - right.scale());
        int scale = Ints.max(MIN_QUOTIENT_DIGITS - magnitude, MIN_QUOTIENT_DIGITS, left.scale(), right.scale());
        return left.divide(right, Math.min(scale, MAX_QUOTIENT_SCALE), RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }
}

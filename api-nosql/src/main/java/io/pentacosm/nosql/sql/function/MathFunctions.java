package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.INTEGER;
import static io.pentacosm.nosql.sql.function.Signature.Type.NUMBER;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import com.google.common.primitives.Ints;
import io.pentacosm.nosql.sql.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import org.bson.BsonValue;

/** Functions of doubles, and the {@code Int} functions, which are exact in 64 bits. */
final class MathFunctions {
    /** No double has a digit further from its point than this. */
    private static final int MAX_DIGITS = 400;

    private MathFunctions() {}

    static void addTo(Functions table) {
        real(table, "ABS", Math::abs);
        real(table, "ACOS", Math::acos);
        real(table, "ASIN", Math::asin);
        real(table, "ATAN", Math::atan);
        real(table, "CEILING", Math::ceil);
        real(table, "COS", Math::cos);
        real(table, "COT", angle -> 1 / Math.tan(angle));
        real(table, "DEGREES", radians -> radians * 180 / Math.PI);
        real(table, "EXP", Math::exp);
        real(table, "FLOOR", Math::floor);
        real(table, "LOG10", Math::log10);
        real(table, "RADIANS", degrees -> degrees * Math.PI / 180);
        real(table, "SIGN", Math::signum);
        real(table, "SIN", Math::sin);
        real(table, "SQRT", Math::sqrt);
        real(table, "SQUARE", number -> number * number);
        real(table, "TAN", Math::tan);
        real(table, "TRUNC", number -> number < 0 ? Math.ceil(number) : Math.floor(number));
        table.add("ATN2", takes(NUMBER, NUMBER), call -> Values.of(Math.atan2(call.number(0), call.number(1))));
        table.add("POWER", takes(NUMBER, NUMBER), call -> Values.of(Math.pow(call.number(0), call.number(1))));
        table.add("LOG", takes(NUMBER).optionally(NUMBER), MathFunctions::logarithm);
        table.add("ROUND", takes(NUMBER).optionally(INTEGER), MathFunctions::round);
        table.add("NumberBin", takes(NUMBER).optionally(NUMBER), MathFunctions::bin);
        table.add("PI", takes(), call -> Values.of(Math.PI));
        table.add("RAND", takes(), call -> Values.of(ThreadLocalRandom.current().nextDouble()));

        integer(table, "IntAdd", Math::addExact);
        integer(table, "IntSub", Math::subtractExact);
        integer(table, "IntMul", Math::multiplyExact);
        integer(table, "IntDiv", (left, right) -> right == -1 ? Math.negateExact(left) : left / right);
        integer(table, "IntMod", (left, right) -> left % right);
        // The documentation says IntBit, and the .NET SDK IntBitwise.
        for (String prefix : List.of("IntBit", "IntBitwise")) {
            integer(table, prefix + "And", (left, right) -> left & right);
            integer(table, prefix + "Or", (left, right) -> left | right);
            integer(table, prefix + "Xor", (left, right) -> left ^ right);
            integer(table, prefix + "LeftShift", (left, right) -> left << right);
            integer(table, prefix + "RightShift", (left, right) -> left >> right);
            table.add(prefix + "Not", takes(INTEGER), call -> Values.of(~call.integer(0)));
        }
    }

    private static void real(Functions table, String name, DoubleUnaryOperator function) {
        table.add(name, takes(NUMBER), call -> Values.of(function.applyAsDouble(call.number(0))));
    }

    private static void integer(Functions table, String name, LongBinaryOperator function) {
        table.add(name, takes(INTEGER, INTEGER), call -> {
            try {
                return Values.of(function.applyAsLong(call.integer(0), call.integer(1)));
            } catch (ArithmeticException overflowOrDivisionByZero) {
                return UNDEFINED;
            }
        });
    }

    private static BsonValue logarithm(Arguments call) {
        // The service's last digit is that of a quotient of common logarithms.
        return Values.of(
                call.has(1) ? Math.log10(call.number(0)) / Math.log10(call.number(1)) : Math.log(call.number(0)));
    }

    /** Halves go away from zero. */
    private static BsonValue round(Arguments call) {
        if (!Double.isFinite(call.number(0))) {
            return call.value(0);
        }
        int digits = call.has(1) ? Ints.constrainToRange(call.count(1), -MAX_DIGITS, MAX_DIGITS) : 0;
        return Values.of(BigDecimal.valueOf(call.number(0))
                .setScale(digits, RoundingMode.HALF_UP)
                .doubleValue());
    }

    /** In decimal, so that a bin of 0.1 gives tenths and not their nearest binary neighbours. */
    private static BsonValue bin(Arguments call) {
        double size = call.has(1) ? call.number(1) : 1;
        if (size == 0 || !Double.isFinite(size) || !Double.isFinite(call.number(0))) {
            return UNDEFINED;
        }
        BigDecimal bin = BigDecimal.valueOf(size);
        return Values.of(BigDecimal.valueOf(call.number(0))
                .divide(bin, 0, RoundingMode.FLOOR)
                .multiply(bin)
                .doubleValue());
    }
}

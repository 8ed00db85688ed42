package io.pentacosm.cassandra.function;

import io.pentacosm.cassandra.type.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** {@code abs}, {@code round}, {@code exp}, {@code log} and {@code log10}, each of which keeps its argument's type. */
final class MathFunctions {
    private MathFunctions() {}

    static void addTo(Functions functions) {
        for (NativeType type : Numerics.TYPES) {
            add(
                    functions,
                    "abs",
                    type,
                    number -> Double.compare(number.doubleValue(), 0.0) < 0 ? Arithmetic.negate(number) : number);
            add(functions, "round", type, MathFunctions::round);
            add(functions, "exp", type, number -> precise(number, Math::exp, DecimalMath::exp));
            add(functions, "log", type, number -> precise(number, Math::log, DecimalMath::log));
            add(functions, "log10", type, number -> precise(number, Math::log10, DecimalMath::log10));
        }
    }

    private static void add(Functions functions, String name, NativeType type, UnaryOperator<Number> body) {
        functions.add(
                name,
                Overload.unary(type, type, value -> Numerics.write(type, body.apply(Numerics.read(type, value)))));
    }

    private static Number precise(
            Number number, DoubleUnaryOperator onDouble, BiFunction<DecimalMath, BigDecimal, BigDecimal> onDecimal) {
        if (number instanceof BigDecimal || number instanceof BigInteger) {
            BigDecimal decimal = Numerics.decimal(number);
            return onDecimal.apply(new DecimalMath(decimal), decimal);
        }
        return onDouble.applyAsDouble(number.doubleValue());
    }

    private static Number round(Number number) {
        if (number instanceof BigDecimal decimal) {
            return Numerics.bounded(decimal).setScale(0, RoundingMode.HALF_UP);
        }
        if (number instanceof Float single) {
            return Math.round(single);
        }
        return number instanceof Double real ? Long.valueOf(Math.round(real)) : number;
    }
}

package io.pentacosm.cassandra.function;

import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** Moves values of the number types to and from Java's numbers, narrowing as Java does. */
final class Numerics {
    static final List<NativeType> TYPES =
            Arrays.stream(NativeType.values()).filter(NativeType::isNumber).toList();
    /** Keeps a sum of decimals with far-apart exponents from filling the heap. */
    static final MathContext MAX_PRECISION = new MathContext(10_000);

    private Numerics() {}

    static Number read(NativeType type, Value value) {
        return switch (type) {
            case FLOAT -> Float.valueOf(value.asFloat());
            case DOUBLE -> Double.valueOf(value.asDouble());
            case VARINT -> value.asVarint();
            case DECIMAL -> value.asDecimal();
            default -> Long.valueOf(value.asLong());
        };
    }

    static Value write(NativeType type, Number number) {
        return switch (type) {
            case FLOAT -> Value.ofFloat(number.floatValue());
            case DOUBLE -> Value.ofDouble(number.doubleValue());
            case VARINT -> type.validate(Value.of(varint(number)));
            case DECIMAL -> type.validate(Value.of(decimal(number)));
            case BIGINT, COUNTER -> Value.ofLong(bounded(number).longValue());
            default -> Value.ofWidth(bounded(number).intValue(), type.width());
        };
    }

    static BigInteger varint(Number number) {
        if (bounded(number) instanceof BigDecimal decimal) {
            return decimal.toBigInteger();
        }
        return number instanceof BigInteger integer ? integer : BigInteger.valueOf(number.longValue());
    }

    static BigDecimal decimal(Number number) {
        if (number instanceof Float || number instanceof Double) {
            if (!Double.isFinite(number.doubleValue())) {
                throw new ArithmeticException(number + " is not a decimal");
            }
            return new BigDecimal(number.toString());
        }
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(varint(number));
    }

    /** Refuses a decimal whose plain digits would be too many to write out. */
    static <T extends Number> T bounded(T number) {
        if (number instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) > MAX_PRECISION.getPrecision()) {
            throw new ArithmeticException("The decimal's exponent is too large");
        }
        return number;
    }

    static boolean isFloating(NativeType type) {
        return type == NativeType.FLOAT || type == NativeType.DOUBLE || type == NativeType.DECIMAL;
    }
}

package io.pentacosm.core.value;

import java.math.BigDecimal;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** BSON's four number types as one number line. */
public final class Numbers {
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Numbers() {}

    public static boolean isNumber(BsonValue value) {
        return TermType.of(value.getBsonType()) == TermType.NUMBER;
    }

    /** The narrower of int32 and int64 that holds the number. */
    public static BsonValue narrowest(long number) {
        return number == (int) number ? new BsonInt32((int) number) : new BsonInt64(number);
    }

    /** The exact value, or null for NaN and the infinities. */
    public static @Nullable BigDecimal exact(BsonValue number) {
        if (number instanceof BsonDecimal128 decimal) {
            // The text form, unlike bigDecimalValue, also takes negative zero.
            return decimal.getValue().isFinite()
                    ? new BigDecimal(decimal.getValue().toString())
                    : null;
        }
        if (number instanceof BsonDouble real) {
            return Double.isFinite(real.getValue()) ? new BigDecimal(real.getValue()) : null;
        }
        return BigDecimal.valueOf(number.asNumber().longValue());
    }

    public static double nearestDouble(BsonValue number) {
        return number instanceof BsonDecimal128 decimal
                ? decimal.getValue().doubleValue()
                : number.asNumber().doubleValue();
    }

    /** Whether this is an int64 past 2^53, where a client that holds numbers as doubles cannot tell it from its neighbours. */
    public static boolean isWideInteger(BsonValue value) {
        return value instanceof BsonInt64 big
                && (big.getValue() > EXACT_IN_DOUBLE || big.getValue() < -EXACT_IN_DOUBLE);
    }

    /** Whether {@link #nearestDouble} loses nothing. */
    public static boolean fitsDouble(BsonValue number) {
        if (number.isInt32() || number.isDouble() || (number.isInt64() && !isWideInteger(number))) {
            return true;
        }
        BigDecimal exact = exact(number);
        double nearest = nearestDouble(number);
        return exact == null || (Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(exact) == 0);
    }
}

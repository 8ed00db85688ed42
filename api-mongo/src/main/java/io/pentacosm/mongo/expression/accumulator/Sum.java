package io.pentacosm.mongo.expression.accumulator;

import com.google.common.math.LongMath;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.expression.number.DecimalMath;
import io.pentacosm.mongo.value.Decimals;
import io.pentacosm.mongo.value.Numerics;
import java.math.BigDecimal;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/** {@code $sum}, in the widest type among its numbers. Doubles are added with twice their precision, so their order hardly matters. */
public final class Sum implements Accumulator {
    private long count;
    private long longs;
    private long doubles;
    private long decimals;

    /** The sum of all but decimals is {@code whole + high + low}, plus any infinity or NaN. */
    private long whole;

    private double high;
    private double low;
    private double special;
    private Decimal128 decimalTotal = Decimal128.POSITIVE_ZERO;

    @Override
    public void add(@Nullable BsonValue value) {
        if (value instanceof BsonNumber number) {
            tally(number, 1);
            if (number instanceof BsonDecimal128 decimal) {
                decimalTotal = Decimals.add(decimalTotal, decimal.getValue());
            } else if (number.isDouble()) {
                addDouble(number.doubleValue());
            } else {
                addLong(number.longValue());
            }
        }
    }

    /** Decimals are rounded as they are added, and without its last double the sum is an exact integer again. */
    @Override
    public boolean remove(@Nullable BsonValue oldest) {
        if (!(oldest instanceof BsonNumber number)) {
            return true;
        }
        if (number.isDouble() && doubles > 1 && special == 0) {
            tally(number, -1);
            addDouble(-number.doubleValue());
            return true;
        }
        if (!Numerics.isInteger(number) || number.longValue() == Long.MIN_VALUE) {
            return false;
        }
        tally(number, -1);
        addLong(-number.longValue());
        return true;
    }

    private void tally(BsonNumber number, int change) {
        count += change;
        longs += number.isInt64() ? change : 0;
        doubles += number.isDouble() ? change : 0;
        decimals += number.isDecimal128() ? change : 0;
    }

    private void addLong(long value) {
        if (whole + value == LongMath.saturatedAdd(whole, value)) {
            whole += value;
        } else {
            // Each half fits a double exactly.
            long lowHalf = value % (1L << Integer.SIZE);
            addDouble((double) (value - lowHalf));
            addDouble((double) lowHalf);
        }
    }

    private void addDouble(double value) {
        double sum = high + value;
        if (!Double.isFinite(sum)) {
            special += sum;
            return;
        }
        low += Math.abs(high) >= Math.abs(value) ? (high - sum) + value : (value - sum) + high;
        high = sum;
    }

    long count() {
        return count;
    }

    @Override
    public BsonNumber result() {
        if (decimals > 0) {
            return new BsonDecimal128(Decimals.add(
                    decimalTotal, special != 0 ? DecimalMath.of(special) : Decimals.round(exactBinaryTotal())));
        }
        if (special != 0 || (doubles > 0 && whole == 0)) {
            return new BsonDouble(special + high + low);
        }
        if (doubles == 0 && high == 0 && low == 0) {
            return longs > 0 ? new BsonInt64(whole) : (BsonNumber) Numbers.narrowest(whole);
        }
        BigDecimal total = exactBinaryTotal();
        return doubles == 0 && total.toBigInteger().bitLength() < Long.SIZE
                ? new BsonInt64(total.longValue())
                : new BsonDouble(total.doubleValue());
    }

    private BigDecimal exactBinaryTotal() {
        return BigDecimal.valueOf(whole).add(new BigDecimal(high)).add(new BigDecimal(low));
    }
}

package io.pentacosm.cassandra.function;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The exponential and logarithms of decimals, to 32 digits or as many as the argument has. */
final class DecimalMath {
    private static final int MIN_DIGITS = 32;
    /** The series take cubic time in the number of digits. */
    private static final int MAX_DIGITS = 200;

    private static final int GUARD_DIGITS = 20;
    private static final BigDecimal MAX_EXPONENT = BigDecimal.valueOf(20_000);
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private final MathContext result;
    private final MathContext working;

    DecimalMath(BigDecimal argument) {
        result = new MathContext(
                Ints.constrainToRange(argument.precision(), MIN_DIGITS, MAX_DIGITS), RoundingMode.HALF_EVEN);
        working = new MathContext(result.getPrecision() + GUARD_DIGITS);
    }

    BigDecimal exp(BigDecimal x) {
        if (Numerics.bounded(x).abs().compareTo(MAX_EXPONENT) > 0) {
            throw new ArithmeticException("The exponent is too large");
        }
        return x.signum() == 0 ? BigDecimal.ONE : series(x).round(result);
    }

    BigDecimal log(BigDecimal x) {
        return x.compareTo(BigDecimal.ONE) == 0
                ? BigDecimal.ZERO
                : naturalLog(x).round(result);
    }

    BigDecimal log10(BigDecimal x) {
        return x.compareTo(BigDecimal.ONE) == 0
                ? BigDecimal.ZERO
                : naturalLog(x).divide(naturalLog(BigDecimal.TEN), result);
    }

    /** Taylor's series, on an argument that is first halved until it converges quickly. */
    private BigDecimal series(BigDecimal x) {
        if (x.abs().compareTo(BigDecimal.ONE) > 0) {
            return series(x.divide(TWO, working)).pow(2, working);
        }
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = BigDecimal.ONE;
        for (int n = 1; term.signum() != 0 && term.scale() - term.precision() < working.getPrecision(); n++) {
            term = term.multiply(x, working).divide(BigDecimal.valueOf(n), working);
            sum = sum.add(term, working);
        }
        return sum;
    }

    /** Halley's method, which triples the digits of the double's estimate at each step. */
    private BigDecimal naturalLog(BigDecimal x) {
        if (x.signum() <= 0) {
            throw new ArithmeticException("Only a positive number has a logarithm");
        }
        int magnitude = Numerics.bounded(x).precision() - x.scale();
        BigDecimal y =
                BigDecimal.valueOf(Math.log(x.movePointLeft(magnitude).doubleValue()) + magnitude * Math.log(10));
        for (int step = 0; step < 3; step++) {
            BigDecimal power = series(y);
            y = y.add(x.subtract(power, working).multiply(TWO).divide(x.add(power, working), working), working);
        }
        return y;
    }
}

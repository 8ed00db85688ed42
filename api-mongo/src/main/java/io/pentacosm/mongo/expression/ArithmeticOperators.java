package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.OVERFLOW;
import static io.pentacosm.mongo.error.ErrorCode.TYPE_MISMATCH;

import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.expression.number.Arithmetic;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.bson.BsonDateTime;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The basic operations on numbers and dates, rounding, and the bitwise operators. */
final class ArithmeticOperators {
    private static final int MIN_PLACES = -20;
    private static final int MAX_PLACES = 100;

    private ArithmeticOperators() {}

    static void addTo(OperatorTable table) {
        table.add("$add", call -> fold(call, 0, (total, value) -> add(call, total, value)));
        table.add("$subtract", call -> call.binaryOrNull((left, right) -> subtract(call, left, right)));
        table.add(
                "$multiply",
                call -> fold(
                        call,
                        1,
                        (product, value) ->
                                Arithmetic.multiply((BsonNumber) product, call.number(value, TYPE_MISMATCH.number()))));
        table.add("$divide", call -> ofTwoNumbers(call, TYPE_MISMATCH.number(), Arithmetic::divide));
        table.add("$mod", call -> ofTwoNumbers(call, 16611, Arithmetic::remainder));
        table.add("$round", call -> round(call, RoundingMode.HALF_EVEN));
        table.add("$trunc", call -> round(call, RoundingMode.DOWN));
        table.add("$bitAnd", call -> bitwise(call, -1, (left, right) -> left & right));
        table.add("$bitOr", call -> bitwise(call, 0, (left, right) -> left | right));
        table.add("$bitXor", call -> bitwise(call, 0, (left, right) -> left ^ right));
        table.add(
                "$bitNot",
                call -> call.unaryOrNull(value -> {
                    BsonNumber bits = bits(call, call.number(value, 28765));
                    return Arithmetic.integer(~bits.longValue(), bits, bits);
                }));
    }

    private static Node ofTwoNumbers(Call call, int code, BinaryOperator<BsonNumber> function) {
        return call.binaryOrNull((left, right) -> function.apply(call.number(left, code), call.number(right, code)));
    }

    /** Combines the operands in turn, until one is null. A result of int32s is one again if it fits, even where a step did not. */
    private static Node fold(Call call, int identity, BinaryOperator<BsonValue> step) {
        List<Node> operands = call.operands();
        return frame -> {
            BsonValue result = new BsonInt32(identity);
            boolean anyLong = false;
            for (Node operand : operands) {
                BsonValue value = operand.present(frame);
                if (value == null) {
                    return BsonNull.VALUE;
                }
                anyLong |= value.isInt64();
                result = step.apply(result, value);
            }
            return !anyLong && result instanceof BsonInt64 wide ? Numbers.narrowest(wide.getValue()) : result;
        };
    }

    private static BsonValue add(Call call, BsonValue total, BsonValue value) {
        if (value instanceof BsonDateTime date) {
            if (total.isDateTime()) {
                throw MongoError.at(16612, "only one date allowed in an $add expression");
            }
            return shifted(date, (BsonNumber) total, Math::addExact);
        }
        if (!(value instanceof BsonNumber number)) {
            throw call.error(TYPE_MISMATCH.number(), "only supports numeric or date types, not " + Types.name(value));
        }
        return total instanceof BsonDateTime date
                ? shifted(date, number, Math::addExact)
                : Arithmetic.add((BsonNumber) total, number);
    }

    private static BsonValue shifted(BsonDateTime date, BsonNumber millis, LongBinaryOperator exactly) {
        Long amount = Arithmetic.toLong(millis, millis.isDouble() ? RoundingMode.HALF_UP : RoundingMode.HALF_EVEN);
        if (amount == null) {
            throw OVERFLOW.error("date overflow");
        }
        try {
            return new BsonDateTime(exactly.applyAsLong(date.getValue(), amount));
        } catch (ArithmeticException overflow) {
            throw OVERFLOW.error("date overflow");
        }
    }

    private static BsonValue subtract(Call call, @Nullable BsonValue left, @Nullable BsonValue right) {
        if (left instanceof BsonNumber first && right instanceof BsonNumber second) {
            return Arithmetic.subtract(first, second);
        }
        if (left instanceof BsonDateTime date && right instanceof BsonNumber millis) {
            return shifted(date, millis, Math::subtractExact);
        }
        if (left instanceof BsonDateTime end && right instanceof BsonDateTime start) {
            return new BsonInt64(end.getValue() - start.getValue());
        }
        throw TYPE_MISMATCH.error("can't " + call.name() + " " + Types.name(right) + " from " + Types.name(left));
    }

    private static Node round(Call call, RoundingMode mode) {
        List<Node> operands = call.operands(1, 2);
        Node placesOperand = operands.size() > 1 ? operands.get(1) : new Node.Constant(new BsonInt32(0));
        return frame -> {
            BsonValue value = operands.get(0).present(frame);
            if (value == null) {
                return BsonNull.VALUE;
            }
            BsonNumber number = call.number(value, 51081);
            BsonValue places = placesOperand.present(frame);
            return places == null ? BsonNull.VALUE : Arithmetic.round(number, places(call, places), mode);
        };
    }

    private static int places(Call call, BsonValue value) {
        BsonNumber number = call.number(value, 16004);
        if (number.isDouble() && Arithmetic.toLong(number, RoundingMode.DOWN) == null) {
            throw MongoError.at(31109, "Can't coerce out of range value " + Values.quote(value) + " to long");
        }
        Integer places = Numerics.exactInt(number);
        if (places == null) {
            throw call.error(51082, "requires an integral precision");
        }
        if (places < MIN_PLACES || places > MAX_PLACES) {
            throw call.error(51083, "requires a precision in [-20, 100], found: " + places);
        }
        return places;
    }

    private static Node bitwise(Call call, int identity, LongBinaryOperator operation) {
        return fold(
                call,
                identity,
                (result, value) -> new BsonInt64(operation.applyAsLong(
                        result.asNumber().longValue(), bits(call, value).longValue())));
    }

    private static BsonNumber bits(Call call, BsonValue value) {
        if (!Numerics.isInteger(value)) {
            throw call.wrongType(TYPE_MISMATCH.number(), "an int or a long", value);
        }
        return value.asNumber();
    }
}

package io.pentacosm.nosql.sql.value;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The infix operators that need both operands. Each gives undefined for an operand of the wrong type. */
public enum BinaryOperation {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    BIT_AND("&"),
    BIT_OR("|"),
    BIT_XOR("^"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    SHIFT_RIGHT_UNSIGNED(">>>"),
    CONCATENATE("||"),
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    BinaryOperation(String symbol) {
        this.symbol = symbol;
    }

    public static BinaryOperation of(String symbol) {
        return symbol.equals("<>")
                ? NOT_EQUAL
                : Stream.of(values())
                        .filter(operation -> operation.symbol.equals(symbol))
                        .findFirst()
                        .orElseThrow();
    }

    public String symbol() {
        return symbol;
    }

    public BsonValue apply(BsonValue left, BsonValue right) {
        return switch (this) {
            case ADD -> arithmetic(left, right, Double::sum);
            case SUBTRACT -> arithmetic(left, right, (a, b) -> a - b);
            case MULTIPLY -> arithmetic(left, right, (a, b) -> a * b);
            case DIVIDE -> arithmetic(left, right, (a, b) -> a / b);
            case REMAINDER -> arithmetic(left, right, (a, b) -> a % b);
            case BIT_AND -> arithmetic(left, right, (a, b) -> lowBits(a) & lowBits(b));
            case BIT_OR -> arithmetic(left, right, (a, b) -> lowBits(a) | lowBits(b));
            case BIT_XOR -> arithmetic(left, right, (a, b) -> lowBits(a) ^ lowBits(b));
            case SHIFT_LEFT -> arithmetic(left, right, (a, b) -> lowBits(a) << lowBits(b));
            case SHIFT_RIGHT -> arithmetic(left, right, (a, b) -> lowBits(a) >> lowBits(b));
            case SHIFT_RIGHT_UNSIGNED ->
                arithmetic(left, right, (a, b) -> (double) Integer.toUnsignedLong(lowBits(a) >>> lowBits(b)));
            case CONCATENATE -> concatenate(left, right);
            case EQUAL, NOT_EQUAL ->
                Values.isDefined(left) && Values.isDefined(right)
                        ? Values.of(Comparisons.equal(left, right) == (this == EQUAL))
                        : UNDEFINED;
            case LESS -> order(left, right, sign -> sign < 0);
            case LESS_OR_EQUAL -> order(left, right, sign -> sign <= 0);
            case GREATER -> order(left, right, sign -> sign > 0);
            case GREATER_OR_EQUAL -> order(left, right, sign -> sign >= 0);
        };
    }

    /** Bitwise operators work on 32 bits, as JavaScript's do. */
    static int lowBits(double number) {
        return (int) (long) (number % 0x1p32);
    }

    private static BsonValue arithmetic(BsonValue left, BsonValue right, DoubleBinaryOperator operator) {
        return left.isNumber() && right.isNumber()
                ? Values.of(operator.applyAsDouble(Values.number(left), Values.number(right)))
                : UNDEFINED;
    }

    private static BsonValue concatenate(BsonValue left, BsonValue right) {
        return left instanceof BsonString first && right instanceof BsonString second
                ? ValueSize.bounded(Values.of(first.getValue() + second.getValue()))
                : UNDEFINED;
    }

    private static BsonValue order(BsonValue left, BsonValue right, IntPredicate test) {
        JsonType type = JsonType.of(left);
        if (type != JsonType.of(right) || !type.isPrimitive()) {
            return UNDEFINED;
        }
        boolean unordered =
                type == JsonType.NUMBER && (Double.isNaN(Values.number(left)) || Double.isNaN(Values.number(right)));
        return Values.of(!unordered && test.test(Comparisons.compare(left, right)));
    }
}

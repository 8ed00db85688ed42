package io.pentacosm.nosql.sql.value;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import java.util.stream.Stream;
import org.bson.BsonInt64;
import org.bson.BsonValue;

/** The prefix operators. Each gives undefined for an operand of the wrong type. */
public enum UnaryOperation {
    NOT("NOT"),
    MINUS("-"),
    PLUS("+"),
    COMPLEMENT("~");

    private final String symbol;

    UnaryOperation(String symbol) {
        this.symbol = symbol;
    }

    public static UnaryOperation of(String symbol) {
        return Stream.of(values())
                .filter(operation -> operation.symbol.equals(symbol))
                .findFirst()
                .orElseThrow();
    }

    public String symbol() {
        return symbol;
    }

    public BsonValue apply(BsonValue operand) {
        if (this == NOT ? !operand.isBoolean() : !operand.isNumber()) {
            return UNDEFINED;
        }
        return switch (this) {
            case NOT -> Values.of(!Values.isTrue(operand));
            case PLUS -> operand;
            case MINUS ->
                operand instanceof BsonInt64 integer && integer.getValue() != Long.MIN_VALUE
                        ? Values.of(-integer.getValue())
                        : Values.of(-Values.number(operand));
            case COMPLEMENT -> Values.of(~BinaryOperation.lowBits(Values.number(operand)));
        };
    }
}

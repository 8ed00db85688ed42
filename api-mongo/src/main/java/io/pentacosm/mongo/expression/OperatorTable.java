package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.INVALID_PIPELINE_OPERATOR;

import java.util.HashMap;
import java.util.Map;

/** Every expression operator by name. Each family adds its own. */
final class OperatorTable {
    private static final OperatorTable ALL = new OperatorTable();

    private final Map<String, Operator> operators = new HashMap<>();

    /** Checks one use of an operator and compiles it. */
    @FunctionalInterface
    interface Operator {
        Node compile(Call call);
    }

    private OperatorTable() {
        ArithmeticOperators.addTo(this);
        MathOperators.addTo(this);
        LogicOperators.addTo(this);
        ArrayOperators.addTo(this);
        IterationOperators.addTo(this);
        SetOperators.addTo(this);
        SummaryOperators.addTo(this);
        ObjectOperators.addTo(this);
        StringOperators.addTo(this);
        RegexOperators.addTo(this);
        DatePartOperators.addTo(this);
        DateOperators.addTo(this);
        TypeOperators.addTo(this);
        MiscellaneousOperators.addTo(this);
    }

    static Operator find(String name) {
        Operator operator = ALL.operators.get(name);
        if (operator == null) {
            throw INVALID_PIPELINE_OPERATOR.error("Unrecognized expression '" + name + "'");
        }
        return operator;
    }

    void add(String name, Operator operator) {
        operators.put(name, operator);
    }
}

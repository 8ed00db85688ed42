package io.pentacosm.cassandra.expression;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A term of a known type. */
public record Expression(CqlType type, Function<Scope, Value> body) {
    /** Keeps a short statement from building a row or value of any size. */
    private static final int MAX_BYTES = 16 << 20;

    public static Expression constant(CqlType type, Value value) {
        return new Expression(type, scope -> value);
    }

    public Value evaluate(Scope scope) {
        return body.apply(scope);
    }

    public static List<Value> evaluate(List<Expression> expressions, Scope scope) {
        List<Value> values = new ArrayList<>(expressions.size());
        long size = 0;
        for (Expression expression : expressions) {
            Value value = expression.evaluate(scope);
            size += value.length();
            if (size > MAX_BYTES) {
                throw invalid("A computed row or value may have " + (MAX_BYTES >> 20) + " MB at most");
            }
            values.add(value);
        }
        return values;
    }
}

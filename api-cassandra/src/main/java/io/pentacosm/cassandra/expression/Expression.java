package io.pentacosm.cassandra.expression;

import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A term of a known type. */
public record Expression(CqlType type, Function<Scope, Value> body) {
    public static Expression constant(CqlType type, Value value) {
        return new Expression(type, scope -> value);
    }

    public Value evaluate(Scope scope) {
        return body.apply(scope);
    }

    public static List<Value> evaluate(List<Expression> expressions, Scope scope) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(expression.evaluate(scope));
        }
        return values;
    }
}

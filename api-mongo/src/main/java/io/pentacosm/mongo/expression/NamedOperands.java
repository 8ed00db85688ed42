package io.pentacosm.mongo.expression;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.value.Values;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Compiles the operands of an operator that takes them by name. */
record NamedOperands(Specification source, ExpressionCompiler compiler) {
    boolean has(String name) {
        return source.optional(name) != null;
    }

    Node required(String name, int missingCode) {
        return compiler.compile(source.required(name, missingCode));
    }

    @Nullable
    Node optional(String name) {
        BsonValue value = source.optional(name);
        return value == null ? null : compiler.compile(value);
    }

    /** The operand, or a constant that {@link Values#valueOf} makes of the fallback. */
    Node orElse(String name, Object fallback) {
        return requireNonNullElse(optional(name), new Node.Constant(Values.valueOf(fallback)));
    }
}

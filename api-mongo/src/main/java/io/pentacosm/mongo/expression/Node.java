package io.pentacosm.mongo.expression;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.value.Types;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** One part of a compiled expression. Nodes hold no state, so any number of threads may share them. */
@FunctionalInterface
interface Node {
    /** The value, or null if it is missing. */
    @Nullable
    BsonValue evaluate(Frame frame);

    /** The value, or null if it is missing, null or undefined, which most operators treat alike. */
    default @Nullable BsonValue present(Frame frame) {
        BsonValue value = evaluate(frame);
        return Types.isNullish(value) ? null : value;
    }

    /** The value as an array's element, where a missing one becomes null. */
    default BsonValue element(Frame frame) {
        return requireNonNullElse(evaluate(frame), BsonNull.VALUE);
    }

    default boolean test(Frame frame) {
        return Types.isTruthy(evaluate(frame));
    }

    record Constant(@Nullable BsonValue value) implements Node {
        @Override
        public @Nullable BsonValue evaluate(Frame frame) {
            return value;
        }
    }
}

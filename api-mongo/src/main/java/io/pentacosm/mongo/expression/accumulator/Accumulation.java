package io.pentacosm.mongo.expression.accumulator;

import io.pentacosm.mongo.expression.Expression;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One compiled use of an accumulator.
 *
 * @param input what each row adds
 */
public record Accumulation(Expression input, Starter starter) {
    @FunctionalInterface
    public interface Starter {
        /** An empty accumulator. The group's key matters to those whose {@code n} is computed from it. */
        Accumulator start(@Nullable BsonValue groupKey);
    }
}

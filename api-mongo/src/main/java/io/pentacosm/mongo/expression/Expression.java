package io.pentacosm.mongo.expression;

import io.pentacosm.mongo.execution.Row;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A compiled aggregation expression. */
@FunctionalInterface
public interface Expression {
    /** The value for this row, or null if it is missing. */
    @Nullable
    BsonValue evaluate(Row row);
}

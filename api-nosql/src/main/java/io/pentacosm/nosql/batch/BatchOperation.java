package io.pentacosm.nosql.batch;

import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.route.Preconditions;
import java.util.function.Supplier;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a batch, as either format gives it. The key and the body are read when the operation is prepared, so
 * that a bad one fails that operation alone.
 *
 * @param partitionKey JSON text
 * @param minimal whether to answer a write without the item
 */
record BatchOperation(
        Operation operation,
        @Nullable String id,
        @Nullable String partitionKey,
        Supplier<@Nullable BsonValue> body,
        Preconditions preconditions,
        @Nullable String indexingDirective,
        boolean minimal) {}

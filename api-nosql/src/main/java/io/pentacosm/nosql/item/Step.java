package io.pentacosm.nosql.item;

import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.route.Preconditions;
import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One operation on one item as a client asks for it: alone, in a batch, or from a script.
 *
 * @param id null for a create or an upsert, whose body has it
 * @param partitionKey as JSON; empty to take it from the body
 * @param body the item, or the patch
 */
public record Step(
        Operation operation,
        @Nullable String id,
        List<BsonValue> partitionKey,
        @Nullable BsonValue body,
        Preconditions preconditions) {}

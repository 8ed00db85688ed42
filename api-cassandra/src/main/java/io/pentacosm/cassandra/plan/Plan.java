package io.pentacosm.cassandra.plan;

import io.pentacosm.cassandra.expression.Field;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A statement compiled against one version of the schema. It may run many times, and on many threads at once. */
@FunctionalInterface
public interface Plan {
    /** Never blocks. */
    CompletableFuture<Result> execute(Request request);

    /** The columns of the result, where they are known beforehand. */
    default List<Field> resultFields() {
        return List.of();
    }
}

package io.pentacosm.cassandra.select;

import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Extent;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Where a table's rows come from. */
public interface RowSource {
    /**
     * Which rows to read.
     *
     * @param staticRows whether a partition that has only static columns counts as a row
     * @param position from {@link RowCursor#position}; null for the start
     */
    record Scan(Extent extent, boolean reversed, boolean staticRows, Value position) {}

    /** Whether rows may yet follow the last, so that even an empty page has a paging state. */
    default boolean isEndless() {
        return false;
    }

    /** Gives the work a cursor over the scan's partitions and slices, on a thread that suits it. The work may run twice. */
    CompletableFuture<Result> read(Scan scan, Request request, Function<RowCursor, Result> work);
}

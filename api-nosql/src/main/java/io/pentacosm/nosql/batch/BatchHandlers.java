package io.pentacosm.nosql.batch;

import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import java.util.List;

/** Requests that carry several operations on items. */
public final class BatchHandlers {
    private static final int MAX_OPERATIONS = 100;

    private BatchHandlers() {}

    public static void addTo(Routes routes) {
        routes.addBlocking(ResourceType.ITEM, Operation.BATCH, BatchHandlers::execute);
    }

    private static Response execute(Call call) {
        if (call.head().namesTriggers()) {
            throw NoSqlException.badRequest("A batch cannot name triggers.");
        }
        BatchFormat format = BatchFormat.of(call.body());
        List<BatchOperation> operations = format.read(call.body());
        if (operations.isEmpty()) {
            throw NoSqlException.badRequest("Batch request has no operations.");
        }
        if (operations.size() > MAX_OPERATIONS) {
            throw NoSqlException.badRequest(
                    "Batch request has more operations than what is supported. The limit is " + MAX_OPERATIONS + ".");
        }
        Batch batch = new Batch(call, operations);
        // A batch that does not say otherwise is a transaction.
        boolean atomic =
                call.head().header(Header.BATCH_ATOMIC) == null || call.head().flag(Header.BATCH_ATOMIC);
        List<BatchResult> results = atomic
                ? batch.runAtomically()
                : call.head().flag(Header.BATCH_CONTINUE_ON_ERROR) ? batch.runIndependently() : batch.runUntilFailure();
        return format.write(results.stream().anyMatch(BatchResult::failed) ? Status.MULTI_STATUS : Status.OK, results);
    }
}

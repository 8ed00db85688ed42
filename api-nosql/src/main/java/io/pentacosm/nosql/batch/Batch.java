package io.pentacosm.nosql.batch;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.nosql.item.Action;
import io.pentacosm.nosql.item.Items;
import io.pentacosm.nosql.item.Outcome;
import io.pentacosm.nosql.item.Step;
import io.pentacosm.nosql.mapping.PartitionKeys;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Errors;
import io.pentacosm.nosql.route.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.BsonValue;

/** Runs one batch, in one of the three ways that its headers can ask for. Each blocks until all is committed. */
final class Batch {
    /** A hundred reads of large items would otherwise make a reply of 200 MB. */
    private static final long MAX_REPLY_BYTES = 16 << 20;

    /** Leaves the transaction, which rolls it back, with the operation that is to blame. */
    private static final class Abort extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final int index;
        private final transient Response response;

        Abort(int index, RuntimeException failure) {
            super(null, null, false, false);
            this.index = index;
            response = Errors.toResponse(failure);
        }
    }

    private record Started(BatchOperation operation, Meter meter, CompletableFuture<Outcome> outcome) {}

    private final Call call;
    private final Scope scope;
    private final Items items;
    private final List<BatchOperation> operations;
    private final AtomicLong replyBytes = new AtomicLong();

    Batch(Call call, List<BatchOperation> operations) {
        this.call = call;
        this.operations = operations;
        scope = call.scope();
        items = new Items(call.container());
    }

    /** All operations or none, in one logical partition. */
    List<BatchResult> runAtomically() {
        Key partition = items.partitionOf(scope.keyJson());
        try {
            return CoreException.await(call.container().writeInPartition(partition, call.meter(), this::transact));
        } catch (Abort abort) {
            List<BatchResult> results =
                    new ArrayList<>(Collections.nCopies(operations.size(), BatchResult.dependencyFailed()));
            results.set(
                    abort.index, new BatchResult(abort.response, call.meter().charge()));
            return results;
        }
    }

    /** All are started before any is awaited, so they share their trips to the disk. Those on one item keep their order. */
    List<BatchResult> runIndependently() {
        List<Started> started = operations.stream().map(this::start).toList();
        return started.stream().map(this::finish).toList();
    }

    /** One after another, each committed by itself, leaving out those after the first that fails. */
    List<BatchResult> runUntilFailure() {
        List<BatchResult> results = new ArrayList<>();
        boolean failed = false;
        for (BatchOperation operation : operations) {
            BatchResult result = failed ? BatchResult.dependencyFailed() : finish(start(operation));
            results.add(result);
            failed = result.failed();
        }
        return results;
    }

    private List<BatchResult> transact(ItemWriter writer) {
        replyBytes.set(0);
        List<BatchResult> results = new ArrayList<>();
        for (BatchOperation operation : operations) {
            double before = call.meter().charge();
            try {
                Outcome outcome = counted(operation, prepare(operation).work().apply(writer));
                double charge = Math.round((call.meter().charge() - before) * 100) / 100.0;
                results.add(new BatchResult(outcome.toResponse(items.view(), isMinimal(operation)), charge));
            } catch (NoSqlException refusal) {
                throw new Abort(results.size(), refusal);
            } catch (CoreException failure) {
                throw Errors.concernsOneItem(failure) ? new Abort(results.size(), failure) : failure;
            }
        }
        return results;
    }

    /** Each operation has a meter of its own, so each is throttled or not by itself. */
    private Started start(BatchOperation operation) {
        Meter meter = call.account().meter();
        try {
            Action action = prepare(operation);
            return new Started(
                    operation,
                    meter,
                    call.container()
                            .write(
                                    action.key(),
                                    meter,
                                    writer -> counted(operation, action.work().apply(writer))));
        } catch (NoSqlException | CoreException refusal) {
            return new Started(operation, meter, CompletableFuture.failedFuture(refusal));
        }
    }

    private BatchResult finish(Started started) {
        Response response;
        try {
            response = CoreException.await(started.outcome()).toResponse(items.view(), isMinimal(started.operation()));
        } catch (RuntimeException failure) {
            response = Errors.toResponse(failure);
        }
        call.meter().add(started.meter().charge());
        return new BatchResult(response, started.meter().charge());
    }

    private Action prepare(BatchOperation operation) {
        Items.checkIndexingDirective(operation.indexingDirective());
        List<BsonValue> own = PartitionKeys.parse(operation.partitionKey());
        if (!own.isEmpty() && !PartitionKeys.startsWith(own, scope.keyJson())) {
            throw PartitionKeys.mismatch();
        }
        // The header's key comes first where it is whole, since that is the one that has been authorized.
        List<BsonValue> partitionKey = own.size() > scope.keyJson().size() ? own : scope.keyJson();
        return items.prepare(new Step(
                operation.operation(),
                operation.id(),
                partitionKey,
                operation.body().get(),
                operation.preconditions()));
    }

    /** Refuses, before it commits, an operation whose item finds the reply full. */
    private Outcome counted(BatchOperation operation, Outcome outcome) {
        Item item = outcome.item();
        if (item != null && !isMinimal(operation) && replyBytes.getAndAdd(item.sizeInBytes()) > MAX_REPLY_BYTES) {
            throw new NoSqlException(Status.TOO_LARGE, Substatus.BATCH_REPLY_FULL, "The batch's reply is too large.");
        }
        return outcome;
    }

    private boolean isMinimal(BatchOperation operation) {
        return operation.operation() != Operation.READ
                && (operation.minimal() || call.head().prefersMinimal());
    }
}

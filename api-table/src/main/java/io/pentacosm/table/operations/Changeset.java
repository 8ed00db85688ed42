package io.pentacosm.table.operations;

import io.pentacosm.core.Container;
import io.pentacosm.core.item.Written;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.table.auth.Grant;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.mapping.EntityMapping;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.Multipart;
import io.pentacosm.table.wire.Operation;
import io.pentacosm.table.wire.Resource;
import io.pentacosm.table.wire.TableException;
import io.pentacosm.table.wire.TableResponse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/** The writes of one batch, which commit together. A failure is answered as a single part that names its step. */
final class Changeset {
    private final Call batch;
    private final List<Multipart.Step> steps;
    private final Grant grant;

    /** The step being checked or run, to be blamed if that fails. */
    private volatile int current;

    Changeset(Call batch, List<Multipart.Step> steps, Grant grant) {
        this.batch = batch;
        this.steps = steps;
        this.grant = grant;
    }

    CompletableFuture<TableResponse> commit(Tables tables, Meter meter, Executor replies) {
        if (steps.isEmpty()) {
            return CompletableFuture.completedFuture(Multipart.reply(List.of(), true));
        }
        try {
            checkCount();
            Container container = tables.containerOf(callAt(0));
            List<EntityWrite> writes = check(EntityMapping.of(container));
            return container
                    .writeInPartition(writes.get(0).itemKey().partition(), meter, writer -> run(writes, writer))
                    .handleAsync(
                            (written, failure) -> failure == null ? succeeded(writes, written) : failed(failure),
                            replies);
        } catch (RuntimeException refusal) {
            return CompletableFuture.completedFuture(failed(refusal));
        }
    }

    /** The service blames the last step that it would have taken. */
    private void checkCount() {
        if (steps.size() > Multipart.MAX_STEPS) {
            current = Multipart.MAX_STEPS - 1;
            throw ErrorCode.INVALID_INPUT.because("The batch request operation exceeds the maximum "
                    + Multipart.MAX_STEPS + " changes per change set.");
        }
    }

    private List<EntityWrite> check(EntityMapping mapping) {
        Call first = callAt(0);
        List<EntityWrite> writes = new ArrayList<>();
        Set<EntityKey> seen = new HashSet<>();
        for (int index = 0; index < steps.size(); index++) {
            Call call = callAt(index);
            if (!call.table().equals(first.table())
                    || !call.resource().database().equals(first.resource().database())) {
                throw notOneGroup();
            }
            EntityWrite write = new EntityWrite(call, steps.get(index).body(), mapping, grant);
            writes.add(write);
            if (!write.itemKey().partition().equals(writes.get(0).itemKey().partition())) {
                throw notOneGroup();
            }
            if (!seen.add(write.entityKey())) {
                throw ErrorCode.INVALID_DUPLICATE_ROW.because("An entity can appear only once in a batch request.");
            }
        }
        return writes;
    }

    private Call callAt(int index) {
        current = index;
        Call call = steps.get(index).callIn(batch);
        boolean onEntity = call.resource() instanceof Resource.OneEntity || call.operation() == Operation.INSERT_ENTITY;
        if (!onEntity || !call.operation().writes()) {
            throw ErrorCode.INVALID_INPUT.because("A changeset can only insert, update and delete entities.");
        }
        grant.require(call);
        return call;
    }

    private List<Written> run(List<EntityWrite> writes, ItemWriter writer) {
        List<Written> written = new ArrayList<>();
        for (EntityWrite write : writes) {
            current = written.size();
            written.add(write.run(writer));
        }
        return written;
    }

    private TableResponse succeeded(List<EntityWrite> writes, List<Written> written) {
        List<TableResponse> replies = IntStream.range(0, writes.size())
                .mapToObj(index -> steps.get(index).answeredBy(writes.get(index).reply(written.get(index))))
                .toList();
        return Multipart.reply(replies, true);
    }

    /** What is no step's fault is the whole batch's status, which is where SDKs look before they retry. */
    private TableResponse failed(Throwable failure) {
        TableResponse error = Errors.toResponse(failure, current + ":");
        return error.status() >= ErrorCode.TOO_MANY_REQUESTS.status()
                ? error
                : Multipart.reply(List.of(steps.get(current).answeredBy(error)), true);
    }

    private static TableException notOneGroup() {
        return ErrorCode.COMMANDS_IN_BATCH_ACT_ON_DIFFERENT_PARTITIONS.because(
                "All commands in a batch must operate on the same entity group.");
    }
}

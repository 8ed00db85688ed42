package io.pentacosm.table.operations;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.core.Container;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.table.auth.Grant;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.mapping.EntityMapping;
import io.pentacosm.table.odata.QueryOptions;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.Multipart;
import io.pentacosm.table.wire.Operation;
import io.pentacosm.table.wire.Replies;
import io.pentacosm.table.wire.Resource;
import io.pentacosm.table.wire.TableResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Carries out one authorized request. It is safe on an event loop: small entities are read and written there, and
 * the rest is handed to core's workers.
 *
 * @param eventLoop the request's own, where replies are made once core has answered
 */
public record Operations(Tables tables, Grant grant, Meter meter, Executor eventLoop) {
    /** Parsing and indexing more than this would hold up an event loop's other connections. */
    private static final int MAX_INLINE_BYTES = 64 << 10;

    public CompletableFuture<TableResponse> perform(Call call, byte[] body) {
        return switch (call.operation()) {
            case GET_ENTITY -> read(call);
            case INSERT_ENTITY,
                    UPDATE_ENTITY,
                    MERGE_ENTITY,
                    INSERT_OR_REPLACE_ENTITY,
                    INSERT_OR_MERGE_ENTITY,
                    DELETE_ENTITY ->
                body.length <= MAX_INLINE_BYTES ? write(call, body) : fromWorker(() -> write(call, body));
            case QUERY_ENTITIES -> onWorker(() -> query(call));
            case BATCH -> fromWorker(() -> batch(call, body));
            case GET_TABLE -> completedFuture(tables.get(call));
            case QUERY_TABLES -> onWorker(() -> tables.query(call));
            case CREATE_TABLE -> onWorker(() -> tables.create(call, body));
            case DELETE_TABLE -> onWorker(() -> tables.delete(call));
        };
    }

    private CompletableFuture<TableResponse> read(Call call) {
        EntityKey key = ((Resource.OneEntity) call.resource()).key();
        grant.require(key);
        QueryOptions options = QueryOptions.of(call.request());
        Container container = tables.containerOf(call);
        EntityMapping mapping = EntityMapping.of(container);
        return container
                .getAsync(EntityWrite.existingKey(mapping, key), meter)
                .thenApplyAsync(
                        item -> {
                            Entity entity = item == null ? null : mapping.view(item);
                            if (entity == null || !options.filter().matches(entity::get)) {
                                throw Errors.resourceNotFound();
                            }
                            return new Replies(call).entity(200, entity, options.selected());
                        },
                        eventLoop);
    }

    private CompletableFuture<TableResponse> write(Call call, byte[] body) {
        Container container = tables.containerOf(call);
        EntityWrite write = new EntityWrite(call, body, EntityMapping.of(container), grant);
        return container.write(write.itemKey(), meter, write::run).thenApplyAsync(write::reply, eventLoop);
    }

    private TableResponse query(Call call) {
        Container container = tables.containerOf(call);
        return container.read(meter, new EntityQuery(call, EntityMapping.of(container), grant.keyRange())::run);
    }

    private CompletableFuture<TableResponse> batch(Call call, byte[] body) {
        Multipart.Batch batch = Multipart.read(call.request().header("Content-Type"), body);
        if (batch.isChangeset()) {
            return new Changeset(call, batch.steps(), grant).commit(tables, meter, eventLoop);
        }
        Multipart.Step step = batch.steps().get(0);
        return completedFuture(step)
                .thenCompose(only -> readInBatch(only.callIn(call)))
                .exceptionally(Errors::toResponse)
                .thenApply(reply -> Multipart.reply(List.of(step.answeredBy(reply)), false));
    }

    private CompletableFuture<TableResponse> readInBatch(Call call) {
        if (call.operation() != Operation.GET_ENTITY && call.operation() != Operation.QUERY_ENTITIES) {
            throw ErrorCode.INVALID_INPUT.because("Outside a changeset, a batch can only read entities.");
        }
        grant.require(call);
        return perform(call, new byte[0]);
    }

    private CompletableFuture<TableResponse> fromWorker(Supplier<CompletableFuture<TableResponse>> start) {
        return completedFuture(start)
                .thenComposeAsync(Supplier::get, tables.account().workers());
    }

    private CompletableFuture<TableResponse> onWorker(Supplier<TableResponse> work) {
        return CompletableFuture.supplyAsync(work, tables.account().workers());
    }
}

package io.pentacosm.nosql.item;

import static io.pentacosm.nosql.protocol.ResourceType.ITEM;

import com.google.common.collect.Iterators;
import io.pentacosm.core.Container;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Written;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Preconditions;
import io.pentacosm.nosql.route.Routes;
import io.vertx.core.Future;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Requests for one item. Small ones stay on the event loop for as long as core finds what it needs in memory. */
public final class ItemHandlers {
    /** Parsing and indexing more than this would hold up an event loop's other connections. */
    private static final int MAX_INLINE_BYTES = 64 << 10;

    private static final int DELETES_PER_COMMIT = 100;

    private ItemHandlers() {}

    public static void addTo(Routes routes) {
        routes.add(ITEM, Operation.READ, ItemHandlers::read);
        for (Operation operation :
                List.of(Operation.CREATE, Operation.UPSERT, Operation.REPLACE, Operation.PATCH, Operation.DELETE)) {
            routes.add(ITEM, operation, ItemHandlers::write);
        }
        routes.addBlocking(ResourceType.PARTITION, Operation.EXECUTE, ItemHandlers::deletePartition);
    }

    private static Future<Response> read(Call call) {
        Items items = new Items(call.container());
        return id(call, items).compose(id -> {
            Step step = step(call, id);
            return call.resume(call.container().getAsync(items.keyOf(step), call.meter()))
                    .map(item -> Items.found(item, step.preconditions()).toResponse(items.view(), false));
        });
    }

    private static Future<Response> write(Call call) {
        Items.checkIndexingDirective(call.head().header(Header.INDEXING_DIRECTIVE));
        Items items = new Items(call.container());
        return id(call, items).compose(id -> {
            if (call.head().namesTriggers()) {
                return call.onWorker(() -> new Triggers(call, items).around(step(call, id)));
            }
            // A patch may have a condition, which is compiled and run as a query.
            boolean inline =
                    call.body().length <= MAX_INLINE_BYTES && call.head().operation() != Operation.PATCH;
            Future<Outcome> outcome = inline
                    ? call.resume(commit(call, items, id))
                    : call.onWorker(() -> commit(call, items, id)).compose(call::resume);
            return outcome.map(done -> done.toResponse(items.view(), call.head().prefersMinimal()));
        });
    }

    private static CompletableFuture<Outcome> commit(Call call, Items items, @Nullable String id) {
        Action action = items.prepare(step(call, id));
        return call.container().write(action.key(), call.meter(), action.work());
    }

    /** As in the service, the items go a few at a time and not in one transaction. */
    private static Response deletePartition(Call call) {
        Container container = call.container();
        new Items(container).requireWholeKey(call.scope().keyJson());
        ItemCursor cursor = container.reader(call.meter()).select(call.scope().selection());
        Iterator<List<ItemKey>> groups =
                Iterators.partition(Iterators.transform(cursor.stream().iterator(), Item::key), DELETES_PER_COMMIT);
        groups.forEachRemaining(keys -> CoreException.await(deleteTogether(call, keys)));
        return Response.empty(Status.OK);
    }

    private static CompletableFuture<List<Written>> deleteTogether(Call call, List<ItemKey> keys) {
        return call.container()
                .writeInPartition(
                        keys.get(0).partition(),
                        call.meter(),
                        writer -> keys.stream().map(writer::deleteIfPresent).toList());
    }

    private static Step step(Call call, @Nullable String id) {
        Operation operation = call.head().operation();
        BsonValue body =
                operation == Operation.READ || operation == Operation.DELETE ? null : JsonText.parse(call.body());
        return new Step(operation, id, call.scope().keyJson(), body, Preconditions.of(call.head()));
    }

    /** The id on the path, or null if the path is the list's. */
    private static Future<@Nullable String> id(Call call, Items items) {
        items.requireWholeKey(call.scope().keyJson());
        if (call.path().isList() || !call.path().byRid()) {
            return Future.<@Nullable String>succeededFuture(
                    call.path().isList() ? null : call.path().name(ITEM));
        }
        return call.resume(call.container()
                .<@Nullable String>readAsync(
                        call.account().meter(),
                        reader -> items.idOn(call.path(), call.scope().key(), reader)));
    }
}

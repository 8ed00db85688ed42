package io.pentacosm.nosql.item;

import static io.pentacosm.nosql.protocol.ResourceType.ITEM;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Preconditions;
import io.pentacosm.nosql.route.Routes;
import io.vertx.core.Future;
import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Requests for one item. They stay on the event loop for as long as core finds what it needs in memory. */
public final class ItemHandlers {
    private ItemHandlers() {}

    public static void addTo(Routes routes) {
        routes.add(ITEM, Operation.READ, ItemHandlers::read);
        for (Operation operation : List.of(Operation.CREATE, Operation.UPSERT, Operation.REPLACE, Operation.DELETE)) {
            routes.add(ITEM, operation, ItemHandlers::write);
        }
    }

    private static Future<Response> read(Call call) {
        Items items = new Items(call.container());
        return step(call, items)
                .compose(step -> call.resume(call.container().getAsync(items.keyOf(step), call.meter()))
                        .map(item -> Items.found(item, step.preconditions()).toResponse(items.view(), false)));
    }

    private static Future<Response> write(Call call) {
        Items items = new Items(call.container());
        return step(call, items)
                .compose(step -> {
                    Action action = items.prepare(step);
                    return call.resume(call.container().write(action.key(), call.meter(), action.work()));
                })
                .map(outcome -> outcome.toResponse(items.view(), prefersMinimal(call)));
    }

    /** Whether the client has asked for writes to be answered without the item. */
    public static boolean prefersMinimal(Call call) {
        String preference = call.head().header(Header.PREFER);
        return preference != null && preference.contains("return=minimal");
    }

    private static Future<Step> step(Call call, Items items) {
        List<BsonValue> partitionKey = call.scope().keyJson();
        items.requireWholeKey(partitionKey);
        Operation operation = call.head().operation();
        BsonValue body =
                operation == Operation.READ || operation == Operation.DELETE ? null : JsonText.parse(call.body());
        return id(call, items).map(id -> new Step(operation, id, partitionKey, body, Preconditions.of(call.head())));
    }

    private static Future<@Nullable String> id(Call call, Items items) {
        if (call.path().isList() || !call.path().byRid()) {
            return Future.<@Nullable String>succeededFuture(
                    call.path().isList() ? null : call.path().name(ITEM));
        }
        return call.resume(call.container()
                .<@Nullable String>readAsync(call.account().meter(), reader -> {
                    Rid rid = Rid.parse(call.path().name(ITEM));
                    Item item = rid == null ? null : reader.getByNumber(rid.number());
                    if (item == null
                            || !items.view().rid(item).equals(call.path().name(ITEM))
                            || !item.key().partition().equals(call.scope().key())) {
                        throw NoSqlException.notFound();
                    }
                    return items.view().id(item);
                }));
    }
}

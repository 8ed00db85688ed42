package io.pentacosm.nosql.item;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import io.pentacosm.core.item.Item;
import io.pentacosm.nosql.mapping.ItemView;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.script.ScriptResult;
import io.pentacosm.nosql.script.Scripts;
import io.pentacosm.nosql.stored.Script;
import io.pentacosm.nosql.stored.Shelf;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The triggers that one write names. They and the write commit together or not at all. */
final class Triggers {
    private final Call call;
    private final Items items;
    private final String operation;
    private final @Nullable String before;
    private final @Nullable String after;

    /** Reads the triggers, and so may block. */
    Triggers(Call call, Items items) {
        this.call = call;
        this.items = items;
        operation = CaseFormat.UPPER_UNDERSCORE.to(
                CaseFormat.UPPER_CAMEL, call.head().operation().name());
        before = body(call, Header.PRE_TRIGGERS, Script.BEFORE);
        after = body(call, Header.POST_TRIGGERS, Script.AFTER);
    }

    Response around(Step step) {
        return ScriptTransaction.run(call, items, transaction -> {
            ScriptResult request = before == null
                    ? new ScriptResult(step.body(), "")
                    : Scripts.runPreTrigger(before, operation, requestBody(step.body()), transaction);
            Outcome outcome = transaction.apply(
                    new Step(step.operation(), step.id(), step.partitionKey(), request.body(), step.preconditions()));
            if (after == null) {
                return transaction.withLog(
                        outcome.toResponse(items.view(), call.head().prefersMinimal()), request.log());
            }
            Item written = outcome.item();
            BsonDocument shown = written == null ? null : items.view().of(written);
            ScriptResult reply =
                    Scripts.runPostTrigger(after, operation, requestBody(request.body()), shown, transaction);
            return transaction.withLog(toResponse(outcome, reply.body()), request.log() + reply.log());
        });
    }

    private Response toResponse(Outcome outcome, @Nullable BsonValue body) {
        Item written = outcome.item();
        return written == null || body == null || call.head().prefersMinimal()
                ? outcome.toResponse(items.view(), true)
                : Response.json(outcome.status(), body).with(Header.ETAG, ItemView.etag(written));
    }

    private @Nullable BsonDocument requestBody(@Nullable BsonValue body) {
        return switch (call.head().operation()) {
            case DELETE -> null;
            case PATCH -> Patch.asObject(body);
            default -> Json.asObject(body, "An item");
        };
    }

    private static @Nullable String body(Call call, Header header, String moment) {
        String listed = call.head().header(header);
        if (listed == null) {
            return null;
        }
        List<String> names = Splitter.on(',').trimResults().splitToList(listed);
        if (names.size() > 1) {
            throw NoSqlException.badRequest("A write may name one pre-trigger and one post-trigger.");
        }
        BsonDocument trigger =
                Shelf.scripts(call.container(), ResourceType.TRIGGER).store().get(names.get(0));
        if (trigger == null) {
            throw NoSqlException.badRequest("The trigger '" + listed + "' is not present in the container.");
        }
        if (!Script.firesOn(trigger, moment, call.head().operation())) {
            throw NoSqlException.badRequest(
                    "The trigger '" + listed + "' is not a " + moment + " trigger of this operation.");
        }
        return Script.body(trigger);
    }
}

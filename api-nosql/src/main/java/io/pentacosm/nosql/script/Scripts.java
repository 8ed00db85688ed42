package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.UserFunctions;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts on the calling thread. A script that throws, or passes a limit, ends in a {@link NoSqlException}: the
 * caller then rolls the host's transaction back, and otherwise commits it.
 */
public final class Scripts {
    private Scripts() {}

    /** The result's body is the response's. */
    public static ScriptResult runProcedure(String body, List<BsonValue> arguments, ScriptHost host) {
        return run(
                body,
                new BsonDocument("arguments", new BsonArray(arguments)).append("response", new BsonDocument()),
                "response",
                host);
    }

    /**
     * The result's body is the item to write.
     *
     * @param operation {@code Create}, {@code Upsert}, {@code Replace} or {@code Delete}
     * @param item null for a delete
     */
    public static ScriptResult runPreTrigger(
            String body, String operation, @Nullable BsonDocument item, ScriptHost host) {
        return run(body, trigger(operation, item), "request", host);
    }

    /**
     * The result's body is the one to answer with.
     *
     * @param written the item as it was stored; null for a delete
     */
    public static ScriptResult runPostTrigger(
            String body,
            String operation,
            @Nullable BsonDocument item,
            @Nullable BsonDocument written,
            ScriptHost host) {
        return run(body, trigger(operation, item).append("response", message(written)), "response", host);
    }

    /**
     * The functions for one page of one query.
     *
     * @param bodies gives a function's body by its name, or null if the container has none of that name
     */
    public static UserFunctions userFunctions(Function<String, @Nullable String> bodies) {
        return new ScriptedFunctions(bodies);
    }

    private static BsonDocument trigger(String operation, @Nullable BsonDocument item) {
        return new BsonDocument("arguments", new BsonArray())
                .append("operation", new BsonString(operation))
                .append("request", message(item));
    }

    private static BsonDocument message(@Nullable BsonDocument body) {
        return body == null ? new BsonDocument() : new BsonDocument("body", body);
    }

    private static ScriptResult run(String body, BsonDocument invocation, String output, ScriptHost host) {
        invocation
                .append("output", new BsonString(output))
                .append("selfLink", new BsonString(host.selfLink()))
                .append("altLink", new BsonString(host.altLink()));
        return new ServerScript(host).run(ScriptCompiler.user(body), invocation);
    }
}

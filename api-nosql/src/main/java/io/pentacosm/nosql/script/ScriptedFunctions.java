package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.UserFunctions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;

/** The user-defined functions of one page of a query. They share a scope, and each call has a script's limits. */
final class ScriptedFunctions implements UserFunctions {
    /** Functions can keep what they allocate in globals, so the scope is dropped once they could have kept this much. */
    private static final double MEMORY_SHARE_PER_SCOPE = 0.125;

    private final Function<String, @Nullable String> bodies;
    private final Map<String, Script> compiled = new HashMap<>();
    private final Map<String, Callable> loaded = new HashMap<>();
    private @Nullable Scriptable scope;
    private double memoryShare;

    ScriptedFunctions(Function<String, @Nullable String> bodies) {
        this.bodies = bodies;
    }

    @Override
    public void require(String name) {
        script(name);
    }

    @Override
    public BsonValue call(String name, List<BsonValue> arguments) {
        Script script = script(name);
        Limits limits = new Limits();
        BsonValue result = Sandbox.run(limits, context -> {
            Scriptable globals = globals(context);
            Callable function =
                    loaded.computeIfAbsent(name, unused -> (Callable) script.exec(context, globals, globals));
            Object[] values = arguments.stream()
                    .map(value -> JsValues.toScript(context, globals, value))
                    .toArray();
            return JsValues.fromScript(context, globals, function.call(context, globals, globals, values));
        });
        memoryShare += limits.allocatedShare();
        return result;
    }

    private Script script(String name) {
        return compiled.computeIfAbsent(name, unused -> {
            String body = bodies.apply(name);
            if (body == null) {
                throw NoSqlException.badRequest("The user defined function '" + name
                        + "' specified in the query is not present in the collection.");
            }
            return ScriptCompiler.user(body);
        });
    }

    private Scriptable globals(Context context) {
        if (scope == null || memoryShare > MEMORY_SHARE_PER_SCOPE) {
            loaded.clear();
            memoryShare = 0;
            scope = Sandbox.newScope(context);
        }
        return scope;
    }
}

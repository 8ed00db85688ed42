package io.pentacosm.nosql.script;

import io.pentacosm.nosql.sql.value.ValueSize;
import io.pentacosm.nosql.sql.value.Values;
import java.util.UUID;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** One run of a stored procedure or a trigger. The API that it sees is in {@code context.js}, over the functions here. */
final class ServerScript {
    private static final int MAX_LOG_CHARACTERS = 4 * 1024;

    private final HostRequests requests;
    private final StringBuilder log = new StringBuilder();

    ServerScript(ScriptHost host) {
        requests = new HostRequests(host);
    }

    ScriptResult run(Script script, BsonDocument invocation) {
        BsonValue body = Sandbox.run(new Limits(), context -> {
            ScriptableObject scope = Sandbox.newScope(context);
            Object queryApi = ScriptCompiler.library("query.js").exec(context, scope, scope);
            Object start = ScriptCompiler.library("context.js").exec(context, scope, scope);
            Scriptable run = (Scriptable) call(
                    context,
                    scope,
                    start,
                    bridge(context, scope),
                    JsValues.toScript(context, scope, invocation),
                    queryApi);
            call(context, scope, run.get("begin", run), script.exec(context, scope, scope));
            do {
                context.processMicrotasks();
            } while (Context.toBoolean(call(context, scope, run.get("deliver", run))));
            // The service ignores these, but then a throw inside an async function would commit half a script.
            context.getUnhandledPromiseTracker().process(reason -> {
                throw Sandbox.thrown(reason);
            });
            return JsValues.fromScript(context, scope, call(context, scope, run.get("output", run)));
        });
        return new ScriptResult(Values.isDefined(body) ? body : null, log.toString());
    }

    private static Object call(Context context, Scriptable scope, Object function, @Nullable Object... arguments) {
        return ((Callable) function).call(context, scope, scope, arguments);
    }

    /** What {@code context.js} needs of the server. Scripts never see this object. */
    private Scriptable bridge(Context context, Scriptable scope) {
        Limits limits = Sandbox.limits(context);
        Scriptable bridge = context.newObject(scope);
        define(bridge, "hasRoom", argument -> limits.hasRoom());
        define(bridge, "newId", argument -> UUID.randomUUID().toString());
        define(
                bridge,
                "perform",
                request -> JsValues.toScript(
                        context, scope, perform(limits, JsValues.fromScript(context, scope, request))));
        define(bridge, "abort", error -> {
            throw Sandbox.thrown(error);
        });
        define(bridge, "log", line -> {
            String text = Context.toString(line);
            log.append(text, 0, Math.min(text.length(), MAX_LOG_CHARACTERS - log.length()));
            return Undefined.instance;
        });
        return bridge;
    }

    private BsonValue perform(Limits limits, BsonValue request) {
        BsonValue reply = limits.uncounted(() -> requests.perform(request));
        limits.reserve((double) ValueSize.inMemory(reply));
        return reply;
    }

    /** A failure in the server ends the script, whatever it would catch. */
    private static void define(Scriptable bridge, String name, Function<@Nullable Object, @Nullable Object> body) {
        bridge.put(
                name,
                bridge,
                new LambdaFunction(bridge.getParentScope(), name, 1, (context, scope, target, arguments) -> {
                    try {
                        return body.apply(arguments.length == 0 ? Undefined.instance : arguments[0]);
                    } catch (RhinoException scriptsOwn) {
                        throw scriptsOwn;
                    } catch (RuntimeException failure) {
                        throw new Abort(failure);
                    }
                }));
    }
}

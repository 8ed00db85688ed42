package io.pentacosm.nosql.script;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.sql.value.JsonType;
import io.pentacosm.nosql.sql.value.Values;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.SerializableCallable;
import org.mozilla.javascript.Undefined;

/** Copies values into and out of a script, as JSON would. */
final class JsValues {
    /** The largest request or response, with room for the escapes and punctuation that JSON adds. */
    private static final int MAX_JSON_CHARACTERS = 5 << 20;

    private JsValues() {}

    static @Nullable Object toScript(Context context, Scriptable scope, BsonValue value) {
        return switch (JsonType.of(value)) {
            case UNDEFINED -> Undefined.instance;
            case NULL -> null;
            case BOOLEAN -> Values.isTrue(value);
            case NUMBER -> Values.number(value);
            case STRING -> value.asString().getValue();
            case ARRAY ->
                context.newArray(
                        scope,
                        value.asArray().stream()
                                .map(element -> toScript(context, scope, element))
                                .toArray());
            case OBJECT -> toObject(context, scope, value.asDocument());
        };
    }

    /** Undefined for what JSON leaves out, such as a function. */
    static BsonValue fromScript(Context context, Scriptable scope, @Nullable Object value) {
        if (!(NativeJSON.stringify(context, scope, value, checkingLimits(scope), null) instanceof String json)) {
            return Values.UNDEFINED;
        }
        if (json.length() > MAX_JSON_CHARACTERS) {
            throw new NoSqlException(
                    Status.TOO_LARGE, "The script made a value too large for a request or a response.");
        }
        try {
            return JsonText.parse(json);
        } catch (CoreException unfit) {
            throw NoSqlException.badRequest("The script made a value that cannot be stored. " + unfit.getMessage());
        }
    }

    private static Scriptable toObject(Context context, Scriptable scope, BsonDocument document) {
        Scriptable object = context.newObject(scope);
        document.forEach((name, field) -> {
            // Rhino keeps properties whose names are array indexes apart from the others.
            ScriptRuntime.StringIdOrIndex key = ScriptRuntime.toStringIdOrIndex(name);
            Object value = toScript(context, scope, field);
            if (key.getStringId() == null) {
                object.put(key.getIndex(), object, value);
            } else {
                ScriptableObject.defineProperty(object, name, value, ScriptableObject.EMPTY);
            }
        });
        return object;
    }

    /** A replacer that changes nothing. A small graph with shared parts can have an enormous JSON. */
    private static LambdaFunction checkingLimits(Scriptable scope) {
        SerializableCallable replacer = (context, callerScope, holder, keyAndValue) -> {
            Sandbox.limits(context).check();
            return keyAndValue[1];
        };
        return new LambdaFunction(scope, 2, replacer);
    }
}

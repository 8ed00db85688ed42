package io.pentacosm.nosql.script;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.SerializableCallable;
import org.mozilla.javascript.SymbolKey;
import org.mozilla.javascript.Undefined;

/**
 * Rhino looks at the limits between a script's instructions, but not inside its built-in functions. Those whose work
 * grows with a length that costs nothing to claim, as in {@code new Array(1e9).fill(0)}, are checked before they run.
 */
final class NativeGuards {
    private static final int BYTES_PER_ELEMENT = 16;

    private static final List<String> ARRAY_LOOPS = List.of(
            "concat",
            "copyWithin",
            "entries",
            "every",
            "fill",
            "filter",
            "find",
            "findIndex",
            "findLast",
            "findLastIndex",
            "forEach",
            "includes",
            "indexOf",
            "join",
            "keys",
            "lastIndexOf",
            "map",
            "reduce",
            "reduceRight",
            "reverse",
            "shift",
            "slice",
            "some",
            "sort",
            "splice",
            "toLocaleString",
            "toReversed",
            "toSorted",
            "toSource",
            "toSpliced",
            "toString",
            "unshift",
            "values",
            "with");

    /** The bytes that a call may allocate. */
    @FunctionalInterface
    private interface Estimate {
        double bytes(@Nullable Scriptable target, Object[] arguments);
    }

    private NativeGuards() {}

    static void install(Context context, ScriptableObject scope) {
        ScriptableObject arrays = (ScriptableObject) ScriptableObject.getArrayPrototype(scope);
        for (String name : ARRAY_LOOPS) {
            guard(
                    scope,
                    arrays,
                    name,
                    name.equals("concat") ? NativeGuards::everyLength : (target, arguments) -> length(target));
        }
        arrays.put(SymbolKey.ITERATOR, arrays, arrays.get("values", arrays));
        guard(scope, global(scope, "Array"), "from", NativeGuards::everyLength);
        guard(scope, ScriptableObject.getFunctionPrototype(scope), "apply", NativeGuards::everyLength);
        guard(scope, global(scope, "Reflect"), "apply", NativeGuards::everyLength);
        guard(scope, global(scope, "Reflect"), "construct", NativeGuards::everyLength);

        Scriptable strings = ScriptableObject.getClassPrototype(scope, "String");
        guard(
                scope,
                strings,
                "repeat",
                (target, arguments) -> 2.0 * Context.toString(target).length() * firstNumber(arguments));
        guard(scope, strings, "padStart", (target, arguments) -> 2 * firstNumber(arguments));
        guard(scope, strings, "padEnd", (target, arguments) -> 2 * firstNumber(arguments));
        guard(
                scope,
                strings,
                "split",
                (target, arguments) ->
                        (double) BYTES_PER_ELEMENT * Context.toString(target).length());
    }

    private static void guard(Scriptable scope, Scriptable owner, String name, Estimate estimate) {
        Callable original = (Callable) owner.get(name, owner);
        SerializableCallable guarded = (context, callerScope, target, arguments) -> {
            Sandbox.limits(context).reserve(estimate.bytes(target, arguments));
            return original.call(context, callerScope, target, arguments);
        };
        owner.put(name, owner, new LambdaFunction(scope, name, 1, guarded, false));
    }

    private static Scriptable global(Scriptable scope, String name) {
        return (Scriptable) scope.get(name, scope);
    }

    private static double everyLength(@Nullable Scriptable target, Object[] arguments) {
        return length(target)
                + Arrays.stream(arguments).mapToDouble(NativeGuards::length).sum();
    }

    private static double length(@Nullable Object value) {
        if (!(value instanceof Scriptable object) || Undefined.isUndefined(value)) {
            return 0;
        }
        Object length = ScriptableObject.getProperty(object, "length");
        return length == Scriptable.NOT_FOUND ? 0 : BYTES_PER_ELEMENT * positive(Context.toNumber(length));
    }

    private static double firstNumber(Object[] arguments) {
        return arguments.length == 0 ? 0 : positive(Context.toNumber(arguments[0]));
    }

    private static double positive(double number) {
        return number > 0 ? number : 0;
    }
}

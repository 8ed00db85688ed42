package io.pentacosm.nosql.script;

import com.google.common.base.Ascii;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import io.pentacosm.nosql.sql.value.Values;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.ErrorReporter;
import org.mozilla.javascript.Evaluator;
import org.mozilla.javascript.JavaScriptException;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** Sets Rhino up so that a script reaches nothing of Java and stays within its {@link Limits}. */
final class Sandbox extends ContextFactory {
    private static final Sandbox FACTORY = new Sandbox();
    private static final int INSTRUCTIONS_PER_CHECK = 2_000;
    private static final int MAX_CALL_DEPTH = 2_000;
    private static final int MAX_MESSAGE_LENGTH = 8_000;

    /** Rhino's own extensions, and what can allocate or compute without bound in a single step. */
    private static final List<String> REMOVED = List.of(
            "ArrayBuffer",
            "BigInt",
            "BigInt64Array",
            "BigUint64Array",
            "Call",
            "Continuation",
            "DataView",
            "Float32Array",
            "Float64Array",
            "Int16Array",
            "Int32Array",
            "Int8Array",
            "JavaException",
            "Script",
            "Uint16Array",
            "Uint32Array",
            "Uint8Array",
            "Uint8ClampedArray",
            "With",
            "uneval");

    private Sandbox() {}

    /** Runs code under limits, and turns whatever ends it into the protocol's refusal. */
    static <T> T run(Limits limits, Function<Context, T> code) {
        try (Context context = FACTORY.enterContext()) {
            // A stored procedure's query can call a user-defined function, on the same thread.
            SandboxContext sandbox = (SandboxContext) context;
            Limits outer = sandbox.limits;
            sandbox.limits = limits;
            try {
                return runOrDescribe(context, code);
            } finally {
                sandbox.limits = outer;
            }
        } catch (Abort abort) {
            throw abort.failure();
        } catch (RhinoException whileDescribing) {
            throw failed("an error that cannot be shown", 0);
        } catch (StackOverflowError tooDeep) {
            throw failed("Out of stack space", 0);
        } catch (OutOfMemoryError | IndexOutOfBoundsException | NegativeArraySizeException tooLarge) {
            // One oversized string, whose allocation failed or whose length overflowed, so the heap is as it was.
            throw Limits.outOfMemory();
        }
    }

    /** Runs the server's own use of Rhino, in which no code of a user's runs. */
    static <T> T compile(Function<Context, T> work) {
        try (Context context = FACTORY.enterContext()) {
            SandboxContext sandbox = (SandboxContext) context;
            Limits outer = sandbox.limits;
            sandbox.limits = null;
            try {
                return work.apply(context);
            } finally {
                sandbox.limits = outer;
            }
        }
    }

    /** The limits of the script that is running. */
    static Limits limits(Context context) {
        return Objects.requireNonNull(((SandboxContext) context).limits);
    }

    /** Globals of its own, so that nothing a script changes is seen by another. */
    static ScriptableObject newScope(Context context) {
        ScriptableObject scope = context.initSafeStandardObjects();
        REMOVED.forEach(scope::delete);
        NativeGuards.install(context, scope);
        ScriptCompiler.library("language.js").exec(context, scope, scope);
        return scope;
    }

    /** The refusal for a value that a script threw. Its {@code number}, if it has one, becomes the substatus. */
    static NoSqlException thrown(@Nullable Object value) {
        Object number = value instanceof Scriptable error ? ScriptableObject.getProperty(error, "number") : null;
        return failed(describe(value), number instanceof Number code ? code.intValue() : 0);
    }

    /** A plain object, unlike an error, says nothing of itself as a string. */
    private static String describe(@Nullable Object value) {
        String text = Context.toString(value);
        return value instanceof Scriptable object && text.equals("[object Object]")
                ? Values.text(JsValues.fromScript(Context.getCurrentContext(), object.getParentScope(), object))
                : text;
    }

    private static <T> T runOrDescribe(Context context, Function<Context, T> code) {
        try {
            return code.apply(context);
        } catch (JavaScriptException exception) {
            throw thrown(exception.getValue());
        } catch (RhinoException exception) {
            throw failed(exception.details() + " (line " + exception.lineNumber() + ")", 0);
        }
    }

    private static NoSqlException failed(String description, int number) {
        String message = "Encountered exception while executing function. Exception = "
                + Ascii.truncate(description, MAX_MESSAGE_LENGTH, "...");
        return number == Status.RETRY_WITH.code()
                ? new NoSqlException(Status.RETRY_WITH, message)
                : new NoSqlException(Status.BAD_REQUEST, number > 0 ? number : Substatus.SCRIPT_FAILED, message);
    }

    @Override
    protected Context makeContext() {
        Context context = new SandboxContext(this);
        context.setLanguageVersion(Context.VERSION_ECMASCRIPT);
        // Only the interpreter counts its calls and lets itself be stopped, and it defines no classes.
        context.setInterpretedMode(true);
        context.setInstructionObserverThreshold(INSTRUCTIONS_PER_CHECK);
        context.setMaximumInterpreterStackDepth(MAX_CALL_DEPTH);
        context.setClassShutter(className -> false);
        context.setTrackUnhandledPromiseRejections(true);
        context.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        context.setLocale(Locale.US);
        return context;
    }

    @Override
    protected boolean hasFeature(Context context, int feature) {
        return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
    }

    private static final class SandboxContext extends Context {
        private @Nullable Limits limits;

        SandboxContext(ContextFactory factory) {
            super(factory);
        }

        @Override
        protected void observeInstructionCount(int instructions) {
            if (limits != null) {
                limits.check();
            }
        }

        /** Rhino counts instructions at jumps, and a chain of promises can go on for ever without one. */
        @Override
        public void enqueueMicrotask(Runnable task) {
            observeInstructionCount(0);
            super.enqueueMicrotask(task);
        }

        /** Code made while a script runs would escape the checks and repairs of {@link SourceRewriter}. */
        @Override
        protected Object compileImpl(
                Scriptable scope,
                String source,
                String name,
                int line,
                Object security,
                boolean function,
                Evaluator compiler,
                ErrorReporter reporter,
                Consumer<CompilerEnvirons> settings) {
            if (limits != null) {
                throw new Abort(NoSqlException.unsupported("eval and the Function constructor in scripts"));
            }
            return super.compileImpl(scope, source, name, line, security, function, compiler, reporter, settings);
        }
    }
}

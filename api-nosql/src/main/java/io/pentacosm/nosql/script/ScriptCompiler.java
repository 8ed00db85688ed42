package io.pentacosm.nosql.script;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.io.Resources;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import java.nio.charset.StandardCharsets;
import org.mozilla.javascript.EcmaError;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Script;

/** Compiles scripts once. Compiled code holds no state, so all threads and scopes share it. */
final class ScriptCompiler {
    private static final int MAX_CHARACTERS = 512 * 1024;

    private static final LoadingCache<String, Script> USER = Caffeine.newBuilder()
            .maximumWeight(8L * MAX_CHARACTERS)
            .<String, Script>weigher((body, script) -> 256 + body.length())
            .build(ScriptCompiler::compileUser);

    private static final LoadingCache<String, Script> LIBRARY = Caffeine.newBuilder()
            .build(name -> {
                String source =
                        Resources.toString(Resources.getResource(ScriptCompiler.class, name), StandardCharsets.UTF_8);
                return Sandbox.compile(context -> context.compileString(source, name, 1, null));
            });

    private ScriptCompiler() {}

    /** A script whose value is the body's first function. Functions declared after that one are its helpers. */
    static Script user(String body) {
        return USER.get(body);
    }

    /** One of the files that lie beside this class. */
    static Script library(String name) {
        return LIBRARY.get(name);
    }

    private static Script compileUser(String body) {
        if (body.length() > MAX_CHARACTERS) {
            throw new NoSqlException(Status.TOO_LARGE, "A script may have at most " + MAX_CHARACTERS + " characters.");
        }
        try {
            return Sandbox.compile(
                    context -> context.compileString(SourceRewriter.rewrite(context, body), "script", 1, null));
        } catch (EvaluatorException malformed) {
            throw notCompiled(malformed.details() + " (line " + malformed.lineNumber() + ")");
        } catch (EcmaError malformedPattern) {
            throw notCompiled(malformedPattern.getErrorMessage());
        } catch (StackOverflowError tooDeep) {
            throw notCompiled("the script is nested too deeply");
        }
    }

    static NoSqlException notCompiled(String reason) {
        return NoSqlException.badRequest(
                "Encountered exception while compiling Javascript. Exception = SyntaxError: " + reason);
    }
}

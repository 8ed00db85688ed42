package io.pentacosm.nosql.sql.function;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.syntax.Expression;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.bson.BsonValue;

/** The table of built-in functions. A new function is one row in the class of its family. */
public final class Functions {
    private static final Set<String> FULL_TEXT =
            Set.of("FULLTEXTCONTAINS", "FULLTEXTCONTAINSALL", "FULLTEXTCONTAINSANY", "FULLTEXTSCORE", "RRF");

    private static final Set<String> CHANGING = Set.of("AGO", "NOW", "RAND");

    private static final Functions ALL = new Functions();

    private final Map<String, Builtin> byName = new HashMap<>();

    private Functions() {
        ArrayFunctions.addTo(this);
        DateTimeFunctions.addTo(this);
        ItemFunctions.addTo(this);
        MathFunctions.addTo(this);
        SpatialFunctions.addTo(this);
        StringFunctions.addTo(this);
        StringSearchFunctions.addTo(this);
        TypeFunctions.addTo(this);
        VectorDistance.addTo(this);
    }

    /** The function that a call names, if the call has a fitting number of arguments. */
    public static Builtin resolve(Expression.Call call) {
        String name = call.function();
        if (FULL_TEXT.contains(name)) {
            throw NoSqlException.unsupported("full-text search (" + name + ")");
        }
        Builtin function = ALL.byName.get(name);
        if (function == null) {
            throw call.span().error("SC2005", "'" + name + "' is not a recognized built-in function name.");
        }
        checkArity(call, function.signature());
        return function;
    }

    /** Whether the call gives the same result whenever it has the same arguments. */
    public static boolean isRepeatable(Expression.Call call) {
        return !call.function().startsWith("GETCURRENT") && !CHANGING.contains(call.function());
    }

    static void checkArity(Expression.Call call, Signature signature) {
        int count = call.operands().size();
        if (count < signature.minimum() || count > signature.maximum()) {
            throw call.span()
                    .error(
                            "SC2050",
                            "The " + call.function() + " function requires " + signature.arity() + " argument(s).");
        }
    }

    void add(String name, Signature signature, Function<Arguments, BsonValue> body) {
        byName.put(name.toUpperCase(Locale.ROOT), new Builtin(signature, body));
    }
}

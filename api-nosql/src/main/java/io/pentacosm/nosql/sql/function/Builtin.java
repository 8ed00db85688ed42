package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import java.util.List;
import java.util.function.Function;
import org.bson.BsonValue;

/** A built-in function. It gives undefined for an argument of the wrong type. */
public final class Builtin {
    private final Signature signature;
    private final Function<Arguments, BsonValue> body;

    Builtin(Signature signature, Function<Arguments, BsonValue> body) {
        this.signature = signature;
        this.body = body;
    }

    public BsonValue apply(List<BsonValue> arguments, FunctionContext context) {
        return signature.fits(arguments) ? body.apply(new Arguments(arguments, context)) : UNDEFINED;
    }

    Signature signature() {
        return signature;
    }
}

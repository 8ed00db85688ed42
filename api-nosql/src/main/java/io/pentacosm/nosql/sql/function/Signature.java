package io.pentacosm.nosql.sql.function;

import io.pentacosm.nosql.sql.value.Values;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonValue;

/** How many arguments a function takes, and of what types. The last type stands for any further arguments. */
record Signature(List<Type> types, int minimum, int maximum) {

    enum Type {
        ANY,
        BOOLEAN,
        NUMBER,
        INTEGER,
        STRING,
        ARRAY,
        OBJECT;

        boolean fits(BsonValue value) {
            return switch (this) {
                case ANY -> true;
                case BOOLEAN -> value.isBoolean();
                case NUMBER -> value.isNumber();
                case INTEGER -> Values.isInteger(value);
                case STRING -> value.isString();
                case ARRAY -> value.isArray();
                case OBJECT -> value.isDocument();
            };
        }
    }

    static Signature takes(Type... required) {
        return new Signature(List.of(required), required.length, required.length);
    }

    Signature optionally(Type... optional) {
        List<Type> all = Stream.concat(types.stream(), Stream.of(optional)).toList();
        return new Signature(all, minimum, all.size());
    }

    /** The last argument may be repeated. */
    Signature andMore() {
        return new Signature(types, minimum, Integer.MAX_VALUE);
    }

    boolean fits(List<BsonValue> arguments) {
        for (int index = 0; index < arguments.size(); index++) {
            if (!types.get(Math.min(index, types.size() - 1)).fits(arguments.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** The number of arguments, in words that follow "requires". */
    String arity() {
        if (minimum == maximum) {
            return Integer.toString(minimum);
        }
        return maximum == Integer.MAX_VALUE ? "at least " + minimum : minimum + " to " + maximum;
    }
}

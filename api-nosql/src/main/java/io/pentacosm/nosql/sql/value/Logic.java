package io.pentacosm.nosql.sql.value;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import java.util.function.Function;
import org.bson.BsonBoolean;
import org.bson.BsonValue;

/** AND and OR in three-valued logic, where whatever is not a boolean counts as undefined. */
public final class Logic {
    private Logic() {}

    public static <T> BsonValue all(Iterable<T> operands, Function<T, BsonValue> evaluate) {
        return decidedBy(false, operands, evaluate);
    }

    public static <T> BsonValue any(Iterable<T> operands, Function<T, BsonValue> evaluate) {
        return decidedBy(true, operands, evaluate);
    }

    private static <T> BsonValue decidedBy(boolean decisive, Iterable<T> operands, Function<T, BsonValue> evaluate) {
        BsonValue result = Values.of(!decisive);
        for (T operand : operands) {
            if (!(evaluate.apply(operand) instanceof BsonBoolean flag)) {
                result = UNDEFINED;
            } else if (flag.getValue() == decisive) {
                return flag;
            }
        }
        return result;
    }
}

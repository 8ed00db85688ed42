package io.pentacosm.mongo.schema;

import static io.pentacosm.mongo.value.Values.doc;

import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** One compiled keyword of a schema. */
@FunctionalInterface
interface Keyword {
    /** Null if the value passes. Otherwise, what to tell the client beside the keyword's name. */
    @Nullable
    BsonDocument violation(BsonValue value);

    /** A keyword that asks something of values of one type, and passes all others. */
    static <T extends BsonValue> Keyword on(Class<T> type, String reason, Predicate<T> test) {
        return value -> !type.isInstance(value) || test.test(type.cast(value))
                ? null
                : doc("reason", reason, "consideredValue", value);
    }

    /** A violation with this list, unless it is empty. */
    static @Nullable BsonDocument listing(String name, List<?> faults) {
        return faults.isEmpty() ? null : doc(name, faults);
    }
}

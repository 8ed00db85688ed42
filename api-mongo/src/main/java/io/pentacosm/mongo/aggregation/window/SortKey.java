package io.pentacosm.mongo.aggregation.window;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.value.DottedPath;
import org.bson.BsonDateTime;
import org.bson.BsonInt64;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The one field that rows are sorted by, for the functions that measure distances along it. */
record SortKey(DottedPath path, boolean ascending) {
    static SortKey only(SortOrder order, String user, int code) {
        DottedPath path = order.parts().size() == 1 ? order.parts().get(0).path() : null;
        if (path == null) {
            throw MongoError.at(code, user + " requires a sortBy with exactly one field");
        }
        return new SortKey(path, order.parts().get(0).ascending());
    }

    @Nullable
    BsonValue of(Row row) {
        return Expressions.follow(row.document(), path);
    }

    /** A date as its milliseconds, a number as it is, and anything else as null. */
    static @Nullable BsonNumber asNumber(@Nullable BsonValue value) {
        if (value instanceof BsonDateTime date) {
            return new BsonInt64(date.getValue());
        }
        return value instanceof BsonNumber number ? number : null;
    }
}

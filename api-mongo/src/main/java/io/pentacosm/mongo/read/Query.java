package io.pentacosm.mongo.read;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;

import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.sort.SortOrder;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * What to read from one collection.
 *
 * @param limit {@link #NO_LIMIT} for all
 * @param hint an index's name or key pattern, or <code>{$natural: 1}</code> or -1
 */
public record Query(
        Filter filter,
        SortOrder sort,
        long skip,
        long limit,
        @Nullable BsonValue hint,
        QueryContext context) {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    public static Query of(Filter filter, QueryContext context) {
        return new Query(filter, SortOrder.parse(new BsonDocument(), context), 0, NO_LIMIT, null, context);
    }

    public Query sortedBy(SortOrder order) {
        return new Query(filter, order, skip, limit, hint, context);
    }

    public Query window(long newSkip, long newLimit) {
        return new Query(filter, sort, newSkip, newLimit, hint, context);
    }

    public Query hinted(@Nullable BsonValue newHint) {
        return new Query(filter, sort, skip, limit, checkedHint(newHint), context);
    }

    /** An empty document is no hint. */
    public static @Nullable BsonValue checkedHint(@Nullable BsonValue given) {
        if (given != null && !given.isString() && !given.isDocument()) {
            throw FAILED_TO_PARSE.error("Hint must be a string or an object");
        }
        return new BsonDocument().equals(given) ? null : given;
    }
}

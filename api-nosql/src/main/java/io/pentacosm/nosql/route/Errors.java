package io.pentacosm.nosql.route;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where failures become the protocol's errors. */
public final class Errors {
    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

    private Errors() {}

    public static Response toResponse(Throwable wrapped) {
        Throwable failure = CoreException.unwrap(wrapped);
        NoSqlException refusal = toRefusal(failure);
        BsonDocument body = new BsonDocument(
                        "code", new BsonString(refusal.status().label()))
                .append("message", new BsonString(String.valueOf(refusal.getMessage())));
        Response response = Response.json(refusal.status(), body);
        if (refusal.substatus() != Substatus.NONE) {
            response.with(Header.SUBSTATUS, refusal.substatus());
        }
        if (refusal.status() == Status.TOO_MANY_REQUESTS && failure instanceof CoreException throttled) {
            response.with(Header.RETRY_AFTER_MILLIS, throttled.retryAfter().toMillis());
        }
        return response;
    }

    /** Anything but a refusal or one of core's failures is a bug: it is logged, and the client learns no more. */
    public static NoSqlException toRefusal(Throwable failure) {
        if (failure instanceof NoSqlException refusal) {
            return refusal;
        }
        if (failure instanceof CoreException expected) {
            return translate(expected);
        }
        LOG.error("A NoSQL request failed", failure);
        return new NoSqlException(Status.INTERNAL_ERROR, "The server failed. Its log has the cause.");
    }

    /** Whether the failure is one operation's own, so that a batch or a script hears of it and the request does not. */
    public static boolean concernsOneItem(CoreException failure) {
        return switch (failure.kind()) {
            case ITEM_NOT_FOUND,
                    ALREADY_EXISTS,
                    UNIQUE_VIOLATION,
                    VERSION_MISMATCH,
                    INVALID,
                    RULE_VIOLATION,
                    TOO_LARGE -> true;
            default -> false;
        };
    }

    private static NoSqlException translate(CoreException failure) {
        String message = failure.getMessage();
        return switch (failure.kind()) {
            case DATABASE_NOT_FOUND, CONTAINER_NOT_FOUND ->
                new NoSqlException(Status.NOT_FOUND, Substatus.OWNER_NOT_FOUND, message);
            case ITEM_NOT_FOUND -> NoSqlException.notFound();
            case ALREADY_EXISTS -> NoSqlException.conflict();
            case UNIQUE_VIOLATION ->
                new NoSqlException(Status.CONFLICT, "Unique index constraint violation. " + message);
            case VERSION_MISMATCH -> NoSqlException.preconditionFailed();
            case CONFLICT -> new NoSqlException(Status.RETRY_WITH, message);
            case INVALID, RULE_VIOLATION, HISTORY_LOST -> NoSqlException.badRequest(message);
            case TOO_LARGE -> new NoSqlException(Status.TOO_LARGE, message);
            case PARTITION_FULL -> new NoSqlException(Status.FORBIDDEN, Substatus.PARTITION_FULL, message);
            case THROTTLED -> new NoSqlException(Status.TOO_MANY_REQUESTS, Substatus.THROUGHPUT_EXCEEDED, message);
            // Clients do not repeat a write after a 408, since it may have been applied.
            case TIMED_OUT, COMMIT_UNKNOWN -> new NoSqlException(Status.REQUEST_TIMEOUT, message);
            case UNAVAILABLE -> new NoSqlException(Status.UNAVAILABLE, message);
        };
    }
}

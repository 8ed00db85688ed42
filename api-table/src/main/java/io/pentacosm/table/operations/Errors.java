package io.pentacosm.table.operations;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.TableException;
import io.pentacosm.table.wire.TableResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where failures become the service's errors. */
public final class Errors {
    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

    private Errors() {}

    public static TableResponse toResponse(Throwable failure) {
        return toResponse(failure, "");
    }

    /** The prefix goes before the message, where a batch gives its step's index. */
    static TableResponse toResponse(Throwable wrapped, String prefix) {
        Throwable failure = CoreException.unwrap(wrapped);
        if (failure instanceof TableException refusal) {
            return TableResponse.error(refusal.code(), prefix + refusal.getMessage());
        }
        if (failure instanceof CoreException core) {
            TableResponse response = toResponse(translate(core), prefix);
            if (core.kind() == CoreException.Kind.THROTTLED) {
                long millis = core.retryAfter().toMillis();
                return response.with("x-ms-retry-after-ms", Long.toString(millis))
                        .with("Retry-After", Long.toString((millis + 999) / 1000));
            }
            return response;
        }
        LOG.error("A Table request failed", failure);
        return TableResponse.error(ErrorCode.INTERNAL_ERROR, prefix + "The server encountered an internal error.");
    }

    static TableException tableNotFound() {
        return ErrorCode.TABLE_NOT_FOUND.because("The table specified does not exist.");
    }

    static TableException resourceNotFound() {
        return ErrorCode.RESOURCE_NOT_FOUND.because("The specified resource does not exist.");
    }

    private static TableException translate(CoreException failure) {
        String message = failure.getMessage();
        return switch (failure.kind()) {
            case DATABASE_NOT_FOUND, CONTAINER_NOT_FOUND -> tableNotFound();
            case ITEM_NOT_FOUND -> resourceNotFound();
            case ALREADY_EXISTS -> ErrorCode.ENTITY_ALREADY_EXISTS.because("The specified entity already exists.");
            case UNIQUE_VIOLATION -> ErrorCode.ENTITY_ALREADY_EXISTS.because(message);
            case VERSION_MISMATCH ->
                ErrorCode.UPDATE_CONDITION_NOT_SATISFIED.because(
                        "The update condition specified in the request was not satisfied.");
            case INVALID, RULE_VIOLATION, HISTORY_LOST -> ErrorCode.INVALID_INPUT.because(message);
            case TOO_LARGE -> ErrorCode.ENTITY_TOO_LARGE.because(message);
            case PARTITION_FULL -> ErrorCode.FORBIDDEN.because(message);
            case THROTTLED -> ErrorCode.TOO_MANY_REQUESTS.because(message);
            case CONFLICT, UNAVAILABLE -> ErrorCode.SERVER_BUSY.because(message);
            case TIMED_OUT, COMMIT_UNKNOWN -> ErrorCode.OPERATION_TIMED_OUT.because(message);
        };
    }
}

package io.pentacosm.cassandra.error;

import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.ProtocolConstants.WriteType;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.error.ReadTimeout;
import com.datastax.oss.protocol.internal.response.error.WriteTimeout;
import io.pentacosm.core.error.CoreException;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns any failure into the protocol's error. */
public final class CoreErrors {
    private static final Logger LOG = LoggerFactory.getLogger(CoreErrors.class);

    private CoreErrors() {}

    public static boolean isContainerGone(Throwable wrapped) {
        return CoreException.unwrap(wrapped) instanceof CoreException core
                && core.kind() == CoreException.Kind.CONTAINER_NOT_FOUND;
    }

    public static Error toReply(Throwable wrapped, boolean writing) {
        Throwable failure = CoreException.unwrap(wrapped);
        if (failure instanceof CqlException refusal) {
            return refusal.reply();
        }
        if (failure instanceof CoreException core) {
            return toReply(core, writing);
        }
        LOG.error("A Cassandra request failed", failure);
        return new Error(ErrorCode.SERVER_ERROR, "Internal error");
    }

    private static Error toReply(CoreException failure, boolean writing) {
        String message = failure.getMessage();
        return switch (failure.kind()) {
            case DATABASE_NOT_FOUND,
                    CONTAINER_NOT_FOUND,
                    ITEM_NOT_FOUND,
                    ALREADY_EXISTS,
                    UNIQUE_VIOLATION,
                    VERSION_MISMATCH,
                    INVALID,
                    RULE_VIOLATION,
                    TOO_LARGE,
                    PARTITION_FULL,
                    HISTORY_LOST -> CqlException.invalid(message).reply();
            // Microsoft's retry policy splits the text at commas to find the delay.
            case THROTTLED ->
                new Error(
                        ErrorCode.OVERLOADED,
                        "Request rate is large: ActivityID=" + UUID.randomUUID() + ", RetryAfterMs="
                                + failure.retryAfter().toMillis() + ", Additional details='TooManyRequests (429)'");
            case CONFLICT, UNAVAILABLE -> new Error(ErrorCode.OVERLOADED, message);
            case TIMED_OUT, COMMIT_UNKNOWN ->
                writing
                        ? new WriteTimeout(message, ConsistencyLevel.ONE, 0, 1, WriteType.SIMPLE)
                        : new ReadTimeout(message, ConsistencyLevel.ONE, 0, 1, false);
        };
    }
}

package io.pentacosm.core.error;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.jspecify.annotations.Nullable;

/** An expected failure. Each adapter turns its {@link #kind} into the protocol's own error, in one place. */
public final class CoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong. Unless a constant says otherwise, nothing was changed. */
    public enum Kind {
        DATABASE_NOT_FOUND,
        CONTAINER_NOT_FOUND,
        ITEM_NOT_FOUND,
        /** A database, container or item has that name or key already. */
        ALREADY_EXISTS,
        /**
         * The details hold {@code index}, its name; {@code values}, an array with one value per field; and
         * {@code holder}, the number of the item that has them.
         */
        UNIQUE_VIOLATION,
        /** The item is not at the version that the caller named. */
        VERSION_MISMATCH,
        /** A transaction lost to a concurrent write, or outlived its snapshot. Running it again may succeed. */
        CONFLICT,
        /** The request is wrong, or the container cannot hold the value. The message names the field. */
        INVALID,
        /** The container's validator refused the item. The details are the validator's own. */
        RULE_VIOLATION,
        /** A size, nesting or memory limit was passed. */
        TOO_LARGE,
        /** The logical partition has reached its size limit. */
        PARTITION_FULL,
        /** The throughput is used up; see {@link CoreException#retryAfter}. */
        THROTTLED,
        /** A change feed position is older than the history that is kept. */
        HISTORY_LOST,
        /** The request passed its deadline. */
        TIMED_OUT,
        /** The store is away, full or overloaded. The request may be sent again. */
        UNAVAILABLE,
        /** The store went away during a commit, which may or may not have been applied. */
        COMMIT_UNKNOWN
    }

    private final Kind kind;
    private final transient BsonDocument details;

    public CoreException(Kind kind, String message) {
        this(kind, message, new BsonDocument());
    }

    public CoreException(Kind kind, String message, BsonDocument details) {
        // These are answers, not bugs, and some are frequent: a stack trace would only cost time.
        super(message, null, false, false);
        this.kind = kind;
        this.details = details;
    }

    public static CoreException invalid(String message) {
        return new CoreException(Kind.INVALID, message);
    }

    public static CoreException throttled(long retryAfterMillis) {
        return new CoreException(
                Kind.THROTTLED,
                "Request rate is large. More request units may be needed, so no changes were made.",
                new BsonDocument("retryAfterMillis", new BsonInt64(retryAfterMillis)));
    }

    /** The failure inside the wrappers that futures add. */
    public static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof CompletionException && cause != null ? unwrap(cause) : failure;
    }

    /** Waits for the future and throws its failure unwrapped. Never call this on an event loop. */
    @CanIgnoreReturnValue
    public static <T extends @Nullable Object> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException wrapped) {
            Throwables.throwIfUnchecked(unwrap(wrapped));
            throw wrapped;
        }
    }

    public Kind kind() {
        return kind;
    }

    public BsonDocument details() {
        return details;
    }

    /** How long a throttled client should wait; zero for other kinds. */
    public Duration retryAfter() {
        return Duration.ofMillis(
                details.getInt64("retryAfterMillis", new BsonInt64(0)).getValue());
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

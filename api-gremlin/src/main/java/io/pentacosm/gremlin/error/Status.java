package io.pentacosm.gremlin.error;

/**
 * How a request or one batch of it ended: TinkerPop's status code, and the {@code x-ms-status-code} that Cosmos DB
 * sends beside it. Failures of the store are all 500, as in Cosmos DB, because drivers before 3.5 know no finer code.
 */
public enum Status {
    SUCCESS(200, 200),
    NO_CONTENT(204, 200),
    PARTIAL_CONTENT(206, 200),
    AUTHENTICATE(407, 407),
    UNAUTHORIZED(401, 401),
    FORBIDDEN(403, 403),
    MALFORMED(498, 1004),
    INVALID_ARGUMENTS(499, 1004),
    SYNTAX(597, 1004),
    CANNOT_RUN(597, 1000),
    OUT_OF_MEMORY(597, 1003),
    FAIL_STEP(595, 1000),
    TIMEOUT(598, 1009),
    UNSERIALIZABLE(599, 1001),
    NOT_FOUND(500, 404),
    ALREADY_EXISTS(500, 409),
    CONCURRENT_UPDATE(500, 412),
    TOO_LARGE(500, 413),
    THROTTLED(500, 429),
    UNAVAILABLE(500, 503),
    INTERNAL(500, 500);

    private static final int SCRIPT_FAILED = 597;

    private final int code;
    private final long cosmosCode;

    Status(int code, long cosmosCode) {
        this.code = code;
        this.cosmosCode = cosmosCode;
    }

    /** TinkerPop keeps 597 for scripts, and answers 500 where bytecode fails in the same way. */
    public int code(boolean bytecode) {
        return bytecode && code == SCRIPT_FAILED ? INTERNAL.code : code;
    }

    public long cosmosCode() {
        return cosmosCode;
    }
}

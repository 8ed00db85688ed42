package io.pentacosm.nosql.protocol;

/** The status codes of the protocol. */
public enum Status {
    OK(200, "OK"),
    CREATED(201, "Created"),
    NO_CONTENT(204, "NoContent"),
    MULTI_STATUS(207, "MultiStatus"),
    NOT_MODIFIED(304, "NotModified"),
    BAD_REQUEST(400, "BadRequest"),
    UNAUTHORIZED(401, "Unauthorized"),
    FORBIDDEN(403, "Forbidden"),
    NOT_FOUND(404, "NotFound"),
    METHOD_NOT_ALLOWED(405, "MethodNotAllowed"),
    REQUEST_TIMEOUT(408, "RequestTimeout"),
    CONFLICT(409, "Conflict"),
    GONE(410, "Gone"),
    PRECONDITION_FAILED(412, "PreconditionFailed"),
    TOO_LARGE(413, "RequestEntityTooLarge"),
    FAILED_DEPENDENCY(424, "FailedDependency"),
    TOO_MANY_REQUESTS(429, "TooManyRequests"),
    RETRY_WITH(449, "RetryWith"),
    INTERNAL_ERROR(500, "InternalServerError"),
    UNAVAILABLE(503, "ServiceUnavailable");

    private final int code;
    private final String label;

    Status(int code, String label) {
        this.code = code;
        this.label = label;
    }

    public int code() {
        return code;
    }

    /** The {@code code} field of an error body. */
    public String label() {
        return label;
    }

    public boolean isFailure() {
        return code >= BAD_REQUEST.code;
    }
}

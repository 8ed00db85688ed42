package io.pentacosm.gremlin.error;

import java.util.Map;

/** A failure that the client is told about, with its status and any status attributes. */
public final class GremlinException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;
    private final transient Map<String, Object> attributes;

    public GremlinException(Status status, String message) {
        this(status, message, Map.of());
    }

    public GremlinException(Status status, String message, Map<String, Object> attributes) {
        super(message, null, false, false);
        this.status = status;
        this.attributes = attributes;
    }

    public static GremlinException cannotRun(String message) {
        return new GremlinException(Status.CANNOT_RUN, message);
    }

    public static GremlinException invalidArguments(String message) {
        return new GremlinException(Status.INVALID_ARGUMENTS, message);
    }

    public static GremlinException unsupported(String feature) {
        return cannotRun(feature + " is not supported.");
    }

    public Status status() {
        return status;
    }

    public Map<String, Object> attributes() {
        return attributes;
    }
}

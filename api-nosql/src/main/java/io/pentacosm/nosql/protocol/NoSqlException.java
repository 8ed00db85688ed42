package io.pentacosm.nosql.protocol;

/** A refusal in the protocol's own terms. Its message goes to the client. */
public final class NoSqlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Status status;
    private final int substatus;

    public NoSqlException(Status status, int substatus, String message) {
        // Refusals such as 404 are ordinary answers, so they do not pay for a stack trace.
        super(message, null, false, false);
        this.status = status;
        this.substatus = substatus;
    }

    public NoSqlException(Status status, String message) {
        this(status, Substatus.NONE, message);
    }

    public static NoSqlException badRequest(String message) {
        return new NoSqlException(Status.BAD_REQUEST, message);
    }

    /** Refuses a feature of the service that is not implemented here. */
    public static NoSqlException unsupported(String feature) {
        return badRequest("Not supported: " + feature + ".");
    }

    public static NoSqlException notFound() {
        return new NoSqlException(Status.NOT_FOUND, "Entity with the specified id does not exist in the system.");
    }

    public static NoSqlException conflict() {
        return new NoSqlException(Status.CONFLICT, "Entity with the specified id already exists in the system.");
    }

    public static NoSqlException preconditionFailed() {
        return new NoSqlException(Status.PRECONDITION_FAILED, "One of the specified pre-condition is not met.");
    }

    public Status status() {
        return status;
    }

    public int substatus() {
        return substatus;
    }
}

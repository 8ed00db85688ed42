package io.pentacosm.nosql.sql.spatial;

/** A value is not a valid GeoJSON shape. */
public final class InvalidShapeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    InvalidShapeException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    /** What {@code ST_ISVALIDDETAILED} tells the user. */
    public String reason() {
        return reason;
    }
}

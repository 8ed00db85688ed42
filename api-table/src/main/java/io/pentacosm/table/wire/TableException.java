package io.pentacosm.table.wire;

/** A refusal that the client is meant to read. */
public final class TableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    TableException(ErrorCode code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}

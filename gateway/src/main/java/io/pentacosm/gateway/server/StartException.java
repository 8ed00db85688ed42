package io.pentacosm.gateway.server;

/** The server cannot start. The message is one line that names the cause and what to do about it. */
public final class StartException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StartException(String message) {
        super(message);
    }

    public StartException(String message, Throwable cause) {
        super(message, cause);
    }
}

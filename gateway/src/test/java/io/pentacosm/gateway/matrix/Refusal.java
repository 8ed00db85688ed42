package io.pentacosm.gateway.matrix;

/**
 * A write was turned down with the API's own error for invalid input, or its client cannot express it. An internal
 * error, a timeout or a lost connection is never one.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Refusal(Throwable clientError) {
        super(clientError.getMessage(), clientError);
    }
}

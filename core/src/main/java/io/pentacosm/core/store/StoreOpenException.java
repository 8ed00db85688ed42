package io.pentacosm.core.store;

import org.jspecify.annotations.Nullable;

/** The store cannot be used. The message is one line that tells the user what to do. */
public final class StoreOpenException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreOpenException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

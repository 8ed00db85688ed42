package io.pentacosm.core.host;

/** Hears of every request that one API has answered, for metrics and the slow-request log. */
@FunctionalInterface
public interface RequestLog {
    RequestLog NONE = (operation, startNanos, failed) -> {};

    /**
     * Called once a request is answered.
     *
     * @param operation a name from a fixed set, such as {@code find}; never text that a client chose
     * @param startNanos {@link System#nanoTime} when the request arrived
     */
    void answered(String operation, long startNanos, boolean failed);
}

package io.pentacosm.nosql.dispatch;

import io.vertx.core.Vertx;

/** A limit on how long a transport waits for its client. It belongs to one event loop. */
public final class Deadline {
    private static final long NO_TIMER = -1;
    private static final long LIMIT_MILLIS = 60_000;

    private final Vertx vertx;
    private final Runnable giveUp;
    private long timer = NO_TIMER;

    public Deadline(Vertx vertx, Runnable giveUp) {
        this.vertx = vertx;
        this.giveUp = giveUp;
    }

    /** Does nothing if it is running already. */
    public void start() {
        if (timer == NO_TIMER) {
            timer = vertx.setTimer(LIMIT_MILLIS, fired -> giveUp.run());
        }
    }

    public void stop() {
        if (timer != NO_TIMER) {
            vertx.cancelTimer(timer);
            timer = NO_TIMER;
        }
    }
}

package io.pentacosm.core.throughput;

import io.pentacosm.core.error.CoreException;

/**
 * A rate of request units with a second's worth of burst. A request is let in while anything is left and may then
 * overdraw, since its cost is known only afterwards; later requests wait until the debt is paid.
 */
final class Budget {
    private static final double MILLIS_PER_SECOND = 1000;

    private double spent;
    private long updatedMillis;

    /** Throws {@code THROTTLED} if nothing is left. */
    synchronized void admit(double unitsPerSecond, long nowMillis) {
        refill(unitsPerSecond, nowMillis);
        if (spent >= unitsPerSecond) {
            throw CoreException.throttled((long) ((spent - unitsPerSecond) / unitsPerSecond * MILLIS_PER_SECOND) + 1);
        }
    }

    synchronized void spend(double units, double unitsPerSecond, long nowMillis) {
        refill(unitsPerSecond, nowMillis);
        spent += units;
    }

    private void refill(double unitsPerSecond, long nowMillis) {
        spent = Math.max(0, spent - unitsPerSecond * Math.max(0, nowMillis - updatedMillis) / MILLIS_PER_SECOND);
        updatedMillis = nowMillis;
    }
}

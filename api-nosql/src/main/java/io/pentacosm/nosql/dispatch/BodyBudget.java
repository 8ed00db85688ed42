package io.pentacosm.nosql.dispatch;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.memory.Heap;
import java.util.concurrent.Semaphore;

/** Bounds the bytes of request bodies that all connections hold at once. Past it, requests are throttled. */
public final class BodyBudget {
    /** A body is held several times over: as text, as a tree and as stored bytes. */
    private static final int SHARE_OF_HEAP = 16;

    private static final int RETRY_AFTER_MILLIS = 100;

    private final Semaphore bytes = new Semaphore((int) Math.min(Integer.MAX_VALUE, Heap.BYTES / SHARE_OF_HEAP));

    public void reserve(int count) {
        if (!bytes.tryAcquire(count)) {
            throw CoreException.throttled(RETRY_AFTER_MILLIS);
        }
    }

    public void release(int count) {
        bytes.release(count);
    }
}

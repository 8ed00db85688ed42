package io.pentacosm.mongo.execution;

import io.pentacosm.core.memory.Heap;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicLong;

/** A claim on a share of the heap, which bounds what all connections hold together. It is for one thread at a time. */
public final class MemoryLease implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final AtomicLong SORT_BYTES = new AtomicLong();
    private static final AtomicLong CURSOR_BYTES = new AtomicLong();

    private final AtomicLong total;
    private final long limitBytes;
    private final AtomicLong held = new AtomicLong();
    private boolean watched;

    private MemoryLease(AtomicLong total, long limitBytes) {
        this.total = total;
        this.limitBytes = limitBytes;
    }

    public static MemoryLease forSort() {
        return new MemoryLease(SORT_BYTES, Heap.BYTES / 4);
    }

    /** Apart from sorts, which would otherwise fill the share and leave no room to open a cursor. */
    public static MemoryLease forCursor() {
        return new MemoryLease(CURSOR_BYTES, Heap.BYTES / 8);
    }

    /** False, with the claim as it was, if the share has no room. A claim that is alone always has. */
    public boolean resize(long bytes) {
        long growth = bytes - held.get();
        long claimed = total.addAndGet(growth);
        if (growth > 0 && claimed > limitBytes && claimed > bytes) {
            total.addAndGet(-growth);
            return false;
        }
        held.set(bytes);
        if (!watched) {
            // A holder that is dropped unclosed must not shrink the share for good.
            watched = true;
            CLEANER.register(this, releasing(total, held));
        }
        return true;
    }

    @Override
    public void close() {
        if (held.get() > 0) {
            releasing(total, held).run();
        }
    }

    private static Runnable releasing(AtomicLong total, AtomicLong held) {
        return () -> total.addAndGet(-held.getAndSet(0));
    }
}

package io.pentacosm.nosql.script;

import com.sun.management.ThreadMXBean;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The time and memory of one running script. The JVM cannot tell what one thread keeps, so memory is what the script has
 * allocated, kept or not.
 */
final class Limits implements AutoCloseable {
    private static final Duration TIME = Duration.ofSeconds(5);
    private static final long MEMORY_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);

    /** What all scripts together may have allocated before the larger ones are stopped. */
    private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private static final long SMALL_BYTES = 8L << 20;
    private static final AtomicLong ALLOCATED_BY_ALL = new AtomicLong();
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final long startNanos = System.nanoTime();
    private long lastReading = THREADS.getCurrentThreadAllocatedBytes();
    private long allocated;

    void check() {
        reserve(0);
    }

    /** Stops the script unless it has time left, and memory for this many more bytes. */
    void reserve(double bytes) {
        long total = count();
        if ((double) allocated + bytes > (double) MEMORY_BYTES) {
            throw new Abort(outOfMemory());
        }
        if (total > SHARED_BYTES && allocated > SMALL_BYTES) {
            throw new Abort(new NoSqlException(
                    Status.TOO_MANY_REQUESTS, "The running scripts have used all the memory that they share."));
        }
        if (System.nanoTime() - startNanos > TIME.toNanos()) {
            throw new Abort(new NoSqlException(
                    Status.REQUEST_TIMEOUT,
                    "The script exceeded its maximum allotted time of " + TIME.toSeconds() + " seconds."));
        }
    }

    /** Whether to accept more work. Refusing early leaves the script enough to finish what it has begun. */
    boolean hasRoom() {
        check();
        return allocated < MEMORY_BYTES * 3 / 5 && System.nanoTime() - startNanos < TIME.toNanos() * 3 / 5;
    }

    /** Runs the server's own work, whose garbage the script does not pay for. */
    <T> T uncounted(Supplier<T> work) {
        count();
        try {
            return work.get();
        } finally {
            lastReading = THREADS.getCurrentThreadAllocatedBytes();
        }
    }

    /** The part of the memory allowance that is used. */
    double memoryShare() {
        count();
        return (double) allocated / (double) MEMORY_BYTES;
    }

    static NoSqlException outOfMemory() {
        return NoSqlException.badRequest(
                "The script exceeded its memory allowance of " + (MEMORY_BYTES >> 20) + " MB.");
    }

    /** Returns what all running scripts have allocated. */
    private long count() {
        long reading = THREADS.getCurrentThreadAllocatedBytes();
        long more = reading - lastReading;
        lastReading = reading;
        allocated += more;
        return ALLOCATED_BY_ALL.addAndGet(more);
    }

    @Override
    public void close() {
        ALLOCATED_BY_ALL.addAndGet(-allocated);
    }
}

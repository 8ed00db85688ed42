package io.pentacosm.nosql.script;

import com.sun.management.ThreadMXBean;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The time and memory of one running script.
 *
 * <p>The JVM cannot tell what one thread keeps. It is at most what the thread has allocated, and at most what has
 * survived a collection since, so the lesser of the two is taken. A script is thus not stopped for its garbage, and
 * scripts that hoard at the same time share one allowance.
 */
final class Limits {
    private static final Duration TIME = Duration.ofSeconds(5);
    private static final long MEMORY_BYTES = Math.min(256L << 20, Heap.BYTES / 4);

    /** Looking at the heap costs more than most scripts do, so it is done once for this much allocation. */
    private static final long BYTES_PER_LOOK = 1L << 20;

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private static final List<MemoryPoolMXBean> SURVIVOR_POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
            .toList();

    private final long startNanos = System.nanoTime();
    private long lastReading = THREADS.getCurrentThreadAllocatedBytes();
    private long allocated;
    private long allocatedAtLastLook;
    private long survivorsAtLastLook = Long.MAX_VALUE;
    private long survived;

    void check() {
        reserve(0);
    }

    /** Stops the script unless it has time left, and memory for this many more bytes. */
    void reserve(double bytes) {
        if ((double) kept() + bytes > (double) MEMORY_BYTES) {
            throw new Abort(outOfMemory());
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
        return kept() < MEMORY_BYTES * 3 / 5 && System.nanoTime() - startNanos < TIME.toNanos() * 3 / 5;
    }

    /** Runs the server's own work, whose allocations the script does not pay for. */
    <T> T uncounted(Supplier<T> work) {
        count();
        try {
            return work.get();
        } finally {
            lastReading = THREADS.getCurrentThreadAllocatedBytes();
        }
    }

    /** What the script has allocated, kept or not, as a part of the allowance. */
    double allocatedShare() {
        count();
        return (double) allocated / (double) MEMORY_BYTES;
    }

    static NoSqlException outOfMemory() {
        return NoSqlException.badRequest(
                "The script exceeded its memory allowance of " + (MEMORY_BYTES >> 20) + " MB.");
    }

    private long kept() {
        count();
        if (allocated - allocatedAtLastLook > BYTES_PER_LOOK) {
            long survivors = SURVIVOR_POOLS.stream()
                    .mapToLong(pool -> pool.getUsage().getUsed())
                    .sum();
            // Only growth counts: a collection of what others left behind must not make room for a hoard.
            survived += Math.max(0, survivors - survivorsAtLastLook);
            survivorsAtLastLook = survivors;
            allocatedAtLastLook = allocated;
        }
        return Math.min(allocated, survived);
    }

    private void count() {
        long reading = THREADS.getCurrentThreadAllocatedBytes();
        allocated += reading - lastReading;
        lastReading = reading;
    }
}

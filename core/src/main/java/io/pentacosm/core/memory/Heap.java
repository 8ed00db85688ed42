package io.pentacosm.core.memory;

import io.pentacosm.core.error.CoreException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * Sheds work before the heap runs out. Each request has limits of its own, but many at once, each within them, can
 * still hold more than there is. So this measures what is in use, rather than add up estimates.
 */
public final class Heap {
    public static final long BYTES = Runtime.getRuntime().maxMemory();

    /** What one cache of stored data may hold. */
    public static final long CACHE_BYTES = Math.min(256L << 20, BYTES / 16);

    /** Past this, nothing more is kept between requests, so that what is kept leaves room for requests to run. */
    private static final long KEEPING_LIMIT = BYTES / 100 * 40;

    private static final long WORKING_LIMIT = BYTES / 100 * 62;
    private static final long SMALL_BYTES = 128 << 10;
    private static final long SAMPLE_NANOS = 1_000_000;
    /** Forced collections take at most one part of the time in this many. */
    private static final int REST_PER_COLLECTION = 5;

    private static volatile long nextSampleNanos = System.nanoTime();
    private static volatile long oldBytes;
    private static long nextCollectionNanos = System.nanoTime();

    private Heap() {}

    /** For each turn of a long loop. Fails as {@code UNAVAILABLE} if memory is short. */
    public static void requireRoomToWork() {
        require(WORKING_LIMIT, "The server is short of memory. Try again.");
    }

    /** As {@link #requireRoomToWork}, for one step that is about to copy so many bytes. A small one always has room. */
    public static void requireRoomFor(long bytes) {
        if (bytes > SMALL_BYTES) {
            requireRoomToWork();
        }
    }

    /** For what outlives its request. Fails as {@code UNAVAILABLE} if memory is short. */
    public static void requireRoomToKeep() {
        require(KEEPING_LIMIT, "The server is short of memory. Close cursors and transactions, or try again.");
    }

    /** Whether there is no room to keep more. */
    public static boolean isCrowded() {
        return exceeds(KEEPING_LIMIT);
    }

    private static void require(long limit, String refusal) {
        if (exceeds(limit)) {
            throw new CoreException(CoreException.Kind.UNAVAILABLE, refusal);
        }
    }

    private static boolean exceeds(long limit) {
        return sample() > limit && collect(limit) > limit;
    }

    private static long sample() {
        long now = System.nanoTime();
        if (now - nextSampleNanos > 0) {
            nextSampleNanos = now + SAMPLE_NANOS;
            oldBytes = measure();
        }
        return oldBytes;
    }

    /** Only a collection tells garbage from what is held. */
    private static synchronized long collect(long limit) {
        long start = System.nanoTime();
        if (start - nextCollectionNanos > 0 && measure() > limit) {
            System.gc();
            nextCollectionNanos = start + REST_PER_COLLECTION * (System.nanoTime() - start);
        }
        oldBytes = measure();
        return oldBytes;
    }

    private static long measure() {
        Runtime runtime = Runtime.getRuntime();
        long all = runtime.totalMemory() - runtime.freeMemory();
        return all <= KEEPING_LIMIT ? all : OldGeneration.bytes();
    }

    /** A class of its own, so that a server with room to spare never loads the management classes. */
    private static final class OldGeneration {
        /** The pools of young objects, which are mostly garbage, are those without a threshold. */
        private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .toList();

        static long bytes() {
            return POOLS.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
        }
    }
}

package io.pentacosm.cassandra.storage;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.core.item.Item;
import org.jspecify.annotations.Nullable;

/** What all partitions of one commit share: its times, and how much it may hold in memory. */
public final class WriteContext {
    private static final long MAX_BYTES = 64 << 20;
    private static final int BYTES_PER_ROW = 512;

    /** How much of a deleted range one commit removes. */
    public enum Sweep {
        /** As much as a transaction can be expected to hold. */
        WHOLE(96 << 20),
        /** So little that it always fits. */
        STEP(4 << 20);

        private final long maxBytes;

        Sweep(long maxBytes) {
            this.maxBytes = maxBytes;
        }
    }

    private final long nowMillis;
    private final long foreignCeilingMicros;
    private final Sweep sweep;
    private long bytes;

    private long sweptBytes;

    public WriteContext(long nowMillis, long foreignCeilingMicros, Sweep sweep) {
        this.sweep = sweep;
        this.nowMillis = nowMillis;
        this.foreignCeilingMicros = foreignCeilingMicros;
    }

    long nowMillis() {
        return nowMillis;
    }

    /** See {@link ItemRow#state}. */
    long foreignCeilingMicros() {
        return foreignCeilingMicros;
    }

    void holdRow(@Nullable Item stored) {
        hold(BYTES_PER_ROW + (stored == null ? 0 : stored.sizeInBytes()));
    }

    public void hold(long moreBytes) {
        bytes += moreBytes;
        require(bytes <= MAX_BYTES, "The write touches more than %s MB of rows: split it", MAX_BYTES >> 20);
    }

    /** Whether this commit can remove another row of a deleted range. */
    boolean maySweep() {
        return sweptBytes < sweep.maxBytes;
    }

    void swept(Item item) {
        sweptBytes += BYTES_PER_ROW + item.sizeInBytes();
    }
}

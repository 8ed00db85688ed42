package io.pentacosm.mongo.value;

import io.pentacosm.core.item.Item;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.BsonTimestamp;

/** BSON timestamps. */
public final class Timestamps {
    private static final AtomicLong LAST = new AtomicLong();

    private Timestamps() {}

    /** A cluster time. Its increment is the fraction of the second, so every server reads it alike. */
    public static BsonTimestamp ofTicks(long ticks) {
        return new BsonTimestamp((int) (ticks / Item.TICKS_PER_SECOND), (int) (ticks % Item.TICKS_PER_SECOND) + 1);
    }

    public static long ticksOf(Instant time) {
        return time.getEpochSecond() * Item.TICKS_PER_SECOND + time.getNano() / 100;
    }

    public static Instant instantOf(BsonTimestamp clusterTime) {
        return Instant.ofEpochSecond(
                Integer.toUnsignedLong(clusterTime.getTime()),
                100 * Math.min(Item.TICKS_PER_SECOND, Math.max(0, Integer.toUnsignedLong(clusterTime.getInc()) - 1)));
    }

    /** The second and a count, rising strictly within this process. */
    public static BsonTimestamp next() {
        long firstOfSecond = (Instant.now().getEpochSecond() << Integer.SIZE) + 1;
        return new BsonTimestamp(LAST.updateAndGet(last -> Math.max(last + 1, firstOfSecond)));
    }
}

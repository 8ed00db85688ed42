package io.pentacosm.mongo.value;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.BsonTimestamp;

/** BSON timestamps that rise strictly within this process. */
public final class Timestamps {
    private static final AtomicLong LAST = new AtomicLong();

    private Timestamps() {}

    public static BsonTimestamp next() {
        long firstOfSecond = (Instant.now().getEpochSecond() << Integer.SIZE) + 1;
        return new BsonTimestamp(LAST.updateAndGet(last -> Math.max(last + 1, firstOfSecond)));
    }
}

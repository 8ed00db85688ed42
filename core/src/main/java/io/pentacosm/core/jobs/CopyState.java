package io.pentacosm.core.jobs;

import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a copy, beside its target.
 *
 * @param scanned the source's cursor position, or null once all items have been passed
 * @param scannedHidden the same for its hidden items. They are in no feed, so each run passes them all.
 * @param pruned the same for the target's hidden items, of which the source may have lost some
 * @param feed for each of the source's shards, the change up to which the target follows it
 */
record CopyState(
        int sourceId,
        byte @Nullable [] scanned,
        byte @Nullable [] scannedHidden,
        byte @Nullable [] pruned,
        List<Long> feed,
        boolean done,
        @Nullable String failure) {
    /** A run that has yet to pass the hidden items. */
    static CopyState running(int sourceId, byte @Nullable [] scanned, List<Long> feed) {
        return new CopyState(sourceId, scanned, new byte[0], new byte[0], feed, false, null);
    }

    boolean isRunning() {
        return !done && failure == null;
    }

    CopyState withFailure(@Nullable String cause) {
        return new CopyState(sourceId, scanned, scannedHidden, pruned, feed, done, cause);
    }

    BsonDocument encode() {
        BsonDocument stored = new BsonDocument("source", new BsonInt32(sourceId))
                .append("scanned", scanned == null ? BsonNull.VALUE : new BsonBinary(scanned))
                .append("feed", new BsonArray(feed.stream().map(BsonInt64::new).toList()))
                .append("done", BsonBoolean.valueOf(done))
                .append("failure", failure == null ? BsonNull.VALUE : new BsonString(failure));
        if (scannedHidden != null) {
            stored.append("scannedHidden", new BsonBinary(scannedHidden));
        }
        return pruned == null ? stored : stored.append("pruned", new BsonBinary(pruned));
    }

    static CopyState decode(BsonDocument stored) {
        return new CopyState(
                stored.getInt32("source").getValue(),
                stored.isNull("scanned") ? null : stored.getBinary("scanned").getData(),
                stored.get("scannedHidden") instanceof BsonBinary position ? position.getData() : null,
                stored.get("pruned") instanceof BsonBinary position ? position.getData() : null,
                stored.getArray("feed").stream()
                        .map(position -> position.asInt64().getValue())
                        .toList(),
                stored.getBoolean("done").getValue(),
                stored.isNull("failure") ? null : stored.getString("failure").getValue());
    }
}

package io.pentacosm.mongo.write;

import static io.pentacosm.mongo.error.ErrorCode.TRANSACTION_TOO_OLD;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.ItemWriter;
import java.util.Map;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Makes one statement of a retryable write happen once. Its outcome is kept as a hidden item that commits with the write, so a retry finds it after a restart, and on any server. The session's next write takes the same place.
 *
 * @param mayBeRetry false if this is known to be the first attempt
 */
public record Receipt(BsonValue session, long txnNumber, int statement, boolean mayBeRetry) {
    /** What an insert signs its document and its change with. That is all the receipt it needs. */
    byte[] origin() {
        return Origin.of(session, txnNumber, statement).encode();
    }

    @Nullable
    Outcome recall(ItemReader items) {
        Item item = items.get(key());
        BsonDocument kept = item == null ? null : item.body();
        if (kept == null || kept.getInt64("txnNumber").getValue() < txnNumber) {
            return null;
        }
        if (kept.getInt64("txnNumber").getValue() > txnNumber) {
            throw TRANSACTION_TOO_OLD.error("The session has gone on past txnNumber " + txnNumber);
        }
        return new Outcome(
                1, kept.getInt64("modified").getValue(), kept.get("upserted"), kept.getDocument("image", null), null);
    }

    Outcome once(ItemWriter items, Supplier<Outcome> write) {
        Outcome earlier = recall(items);
        if (earlier != null) {
            return earlier;
        }
        Outcome outcome = Outcome.attempt(write);
        if (outcome.count() > 0) {
            BsonDocument kept = doc(
                    "txnNumber",
                    txnNumber,
                    "modified",
                    outcome.modified(),
                    "upserted",
                    outcome.upsertedId(),
                    "image",
                    outcome.image());
            // Rounded up, so that replacing the receipt seldom moves it in the expiry queue.
            long untilMillis = (System.currentTimeMillis() / ItemWriter.RETRY_MILLIS + 2) * ItemWriter.RETRY_MILLIS;
            items.upsert(key(), Draft.of(kept).stamped(Map.of(), untilMillis));
            return outcome;
        }
        return unlessOvertaken(items, outcome);
    }

    /**
     * The answer of a statement that changed nothing. No commit checks what it read, and an attempt that was still
     * under way may be why it found no document, or met an error.
     */
    Outcome unlessOvertaken(ItemReader items, Outcome fruitless) {
        return requireNonNullElse(mayBeRetry ? recall(items) : null, fruitless);
    }

    private ItemKey key() {
        return ItemKey.note(Key.of(session, new BsonInt32(statement)));
    }
}

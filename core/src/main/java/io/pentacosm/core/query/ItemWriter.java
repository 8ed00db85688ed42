package io.pentacosm.core.query;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Written;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one container inside a transaction. Reads see earlier writes. A write that throws has changed
 * nothing, and the transaction may go on. Versions are {@link Item#modifiedTicks}.
 */
public interface ItemWriter extends ItemReader {
    /** How long after a write its request may still be retried. */
    long RETRY_MILLIS = Duration.ofMinutes(30).toMillis();

    /** Replaces the item with what the edit makes of it. Null, in or out, is absent. */
    @CanIgnoreReturnValue
    Written edit(ItemKey key, Function<@Nullable Item, @Nullable Draft> edit);

    /** Gives the changes that this writer makes from now on an origin: up to 255 bytes of the adapter's own, kept in the change feed. */
    void signAs(byte[] origin);

    /** From now on, each write of the transaction is a change in the feed. Otherwise those to one item merge into one. */
    void logEachWrite();

    /** About how much the transaction has written. */
    long bufferedBytes();

    /** Whether an item with this key was made by this {@link Item#creator}, even if it has gone within {@link #RETRY_MILLIS}. */
    boolean hasCreated(ItemKey key, byte[] creator);

    /** Fails as {@code ALREADY_EXISTS} if there is an item. */
    @CanIgnoreReturnValue
    default Item create(ItemKey key, Draft draft) {
        return edit(key, current -> {
                    if (current != null) {
                        throw new CoreException(
                                CoreException.Kind.ALREADY_EXISTS,
                                "An item with this id already exists in its partition.");
                    }
                    return draft;
                })
                .item();
    }

    @CanIgnoreReturnValue
    default Written upsert(ItemKey key, Draft draft) {
        return edit(key, current -> draft);
    }

    /** Fails as {@code ITEM_NOT_FOUND}, or as {@code VERSION_MISMATCH} if a version is given and the item has another. */
    @CanIgnoreReturnValue
    default Written replace(ItemKey key, @Nullable Long ifVersion, Function<Item, Draft> edit) {
        return edit(key, current -> edit.apply(require(current, ifVersion)));
    }

    /** Returns the deleted item. Fails as {@link #replace} does. */
    @CanIgnoreReturnValue
    default Item delete(ItemKey key, @Nullable Long ifVersion) {
        Written written = edit(key, current -> {
            require(current, ifVersion);
            return null;
        });
        return requireNonNull(written.before());
    }

    /** Deletes the item if there is one. */
    @CanIgnoreReturnValue
    default Written deleteIfPresent(ItemKey key) {
        return edit(key, current -> null);
    }

    @CanIgnoreReturnValue
    private static Item require(@Nullable Item current, @Nullable Long ifVersion) {
        if (current == null) {
            throw new CoreException(CoreException.Kind.ITEM_NOT_FOUND, "The item does not exist.");
        }
        if (ifVersion != null && ifVersion != current.modifiedTicks()) {
            throw new CoreException(
                    CoreException.Kind.VERSION_MISMATCH, "The item has changed since the given version.");
        }
        return current;
    }
}

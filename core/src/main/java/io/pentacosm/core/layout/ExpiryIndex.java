package io.pentacosm.core.layout;

import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import java.util.List;

/** The queue of items by the time at which they, or one of their fields, next expire. */
public final class ExpiryIndex extends Index {
    private final Expiry expiry;

    ExpiryIndex(IndexState state, Expiry expiry) {
        super(state);
        this.expiry = expiry;
    }

    @Override
    public Terms terms(Item stored) {
        long due = expiry.of(stored);
        for (Stamp stamp : stored.stamps().values()) {
            due = Math.min(due, stamp.expiresMillis());
        }
        return due == Item.NEVER ? Terms.NONE : new Terms(List.of(term(due)), List.of());
    }

    /** The entries that are due. */
    public ByteRange dueAt(long nowMillis) {
        return new ByteRange(prefix(), term(nowMillis + 1));
    }

    private byte[] term(long millis) {
        return new ByteBuilder().put(prefix()).putSigned(millis).toArray();
    }
}

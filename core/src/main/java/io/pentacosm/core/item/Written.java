package io.pentacosm.core.item;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An item before and after one write. Null is absent, so both are null if there was nothing to delete. */
public record Written(@Nullable Item before, @Nullable Item after) {
    /** The item that the write left, for writes that always leave one. */
    public Item item() {
        return requireNonNull(after);
    }
}

package io.pentacosm.core.rule;

import io.pentacosm.core.item.Item;
import org.jspecify.annotations.Nullable;

/** Checks each write to a container. */
@FunctionalInterface
public interface Validator {
    /** Throws a {@link io.pentacosm.core.error.CoreException} of kind {@code RULE_VIOLATION} to refuse the write. */
    void check(@Nullable Item before, Item after);
}

package io.pentacosm.core.catalog;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a container's items expire, besides any expiry that their writer set. The earliest applies.
 *
 * @param defaultSeconds null turns the rule off. Otherwise an item lives this long after its last write, or as long as
 *     its whole-number {@code ttl} field says; {@link #NO_DEFAULT}, in either place, is for ever.
 */
public record ExpiryRules(@Nullable Integer defaultSeconds, List<ByField> byField) {
    public static final int NO_DEFAULT = -1;
    public static final ExpiryRules NONE = new ExpiryRules(null, List.of());

    /** Items that pass the filter expire so long after the earliest date at the path, or after their last write. */
    public record ByField(
            String name,
            FieldPath path,
            long seconds,
            @Nullable Rule filter) {}

    public ExpiryRules {
        byField = List.copyOf(byField);
        if (defaultSeconds != null && defaultSeconds <= 0 && defaultSeconds != NO_DEFAULT) {
            throw CoreException.invalid("The default time to live must be -1 or a positive number of seconds.");
        }
    }

    /** A rule that has an index's name belongs to that index, and goes with it. */
    public ExpiryRules without(String name) {
        return new ExpiryRules(
                defaultSeconds,
                byField.stream().filter(rule -> !rule.name().equals(name)).toList());
    }
}

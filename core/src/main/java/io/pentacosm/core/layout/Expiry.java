package io.pentacosm.core.layout;

import com.google.common.math.LongMath;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Numbers;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A container's expiry rules, compiled. */
final class Expiry {
    private static final String ITEM_TTL_FIELD = "ttl";
    private static final long MILLIS_PER_SECOND = 1000;

    private record FieldRule(ExpiryRules.ByField rule, Predicate<Item> filter) {}

    private final @Nullable Integer defaultSeconds;
    private final List<FieldRule> byField;

    Expiry(ExpiryRules rules, Extensions extensions) {
        defaultSeconds = rules.defaultSeconds();
        byField = rules.byField().stream()
                .map(rule -> new FieldRule(rule, extensions.filter(rule.filter())))
                .toList();
    }

    /** When the whole item ends, in milliseconds since 1970, or {@link Item#NEVER}. */
    long of(Item item) {
        long earliest = item.expiresMillis();
        if (item.key().hidden()) {
            return earliest;
        }
        long seconds = defaultSeconds == null ? ExpiryRules.NO_DEFAULT : ownSeconds(item, defaultSeconds);
        if (seconds != ExpiryRules.NO_DEFAULT) {
            earliest = Math.min(earliest, after(item.modifiedTicks() / Item.TICKS_PER_MILLI, seconds));
        }
        for (FieldRule field : byField) {
            if (field.filter.test(item)) {
                earliest = Math.min(earliest, after(earliestDate(item, field.rule.path()), field.rule.seconds()));
            }
        }
        return earliest;
    }

    private static long ownSeconds(Item item, int fallback) {
        BsonValue ttl = Documents.get(item.plainBody(), ITEM_TTL_FIELD);
        double seconds = ttl != null && Numbers.isNumber(ttl) ? Numbers.nearestDouble(ttl) : 0;
        return seconds == (int) seconds && (seconds > 0 || seconds == ExpiryRules.NO_DEFAULT)
                ? (long) seconds
                : fallback;
    }

    private static long earliestDate(Item item, FieldPath path) {
        if (path.equals(FieldPath.MODIFIED)) {
            return item.modifiedTicks() / Item.TICKS_PER_MILLI;
        }
        return PathValues.of(item, item.plainBody(), path).values().stream()
                .filter(BsonValue::isDateTime)
                .mapToLong(date -> date.asDateTime().getValue())
                .min()
                .orElse(Item.NEVER);
    }

    private static long after(long millis, long seconds) {
        return LongMath.saturatedAdd(millis, LongMath.saturatedMultiply(seconds, MILLIS_PER_SECOND));
    }
}

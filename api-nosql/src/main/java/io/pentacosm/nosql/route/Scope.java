package io.pentacosm.nosql.route;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import io.pentacosm.core.Container;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.core.query.Selection;
import io.pentacosm.nosql.mapping.PartitionKeys;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import java.util.List;
import java.util.Locale;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The part of a container that a request's headers name: a partition key, a range, effective keys, or all of it.
 *
 * @param keyJson the partition key or a prefix of it, as the client wrote it; empty if none was given
 * @param key the same as core keeps it; null if none was given, or no item of this container can have it
 * @param ranges the physical partitions that the scope touches
 */
public record Scope(List<BsonValue> keyJson, @Nullable Key key, HashRange hashes, List<PhysicalPartition> ranges) {
    private static final CharMatcher HEX = CharMatcher.anyOf("0123456789ABCDEF");

    static Scope of(RequestHead head, Container container) {
        Partitions partitions = container.partitions();
        HashRange hashes = narrowed(namedRange(head, container), head);
        List<BsonValue> keyJson = PartitionKeys.parse(head.header(Header.PARTITION_KEY));
        if (keyJson.size() > container.settings().keys().partition().size()) {
            throw PartitionKeys.mismatch();
        }
        Key key = keyJson.isEmpty() ? null : possibleKey(container, keyJson);
        List<PhysicalPartition> ranges = key != null ? List.of(partitions.of(key)) : partitions.overlapping(hashes);
        return new Scope(keyJson, key, hashes, ranges);
    }

    /** The items in scope. */
    public Selection selection() {
        Selection inRange =
                hashes.equals(HashRange.ALL) ? Selection.all() : Selection.all().inHashes(hashes);
        return keyJson.isEmpty() ? inRange : inRange.inPartitions(key == null ? List.of() : List.of(key));
    }

    /** The refusal that makes a client fetch the container's ranges again. */
    public static NoSqlException rangeGone() {
        return new NoSqlException(Status.GONE, Substatus.RANGE_GONE, "The partition key range is gone.");
    }

    private static @Nullable Key possibleKey(Container container, List<BsonValue> keyJson) {
        try {
            return container.addresses().partitionOfJson(keyJson);
        } catch (CoreException notOfThisContainer) {
            return null;
        }
    }

    /** The header is a range's id, perhaps after the container's rid and a comma. */
    private static HashRange namedRange(RequestHead head, Container container) {
        String named = head.header(Header.RANGE_ID);
        if (named == null) {
            return HashRange.ALL;
        }
        int comma = named.indexOf(',');
        if (comma >= 0 && !named.startsWith(SystemFields.rid(container.definition()) + ",")) {
            throw new NoSqlException(Status.GONE, Substatus.NAME_CACHE_STALE, "The range is another container's.");
        }
        Integer id = Ints.tryParse(named.substring(comma + 1));
        if (id == null) {
            throw head.invalid(Header.RANGE_ID);
        }
        Partitions partitions = container.partitions();
        PhysicalPartition range = partitions.find(id);
        if (range == null) {
            throw rangeGone();
        }
        return partitions.range(range);
    }

    private static HashRange narrowed(HashRange range, RequestHead head) {
        String min = effectiveKey(head, Header.START_EPK, range.min());
        String max = effectiveKey(head, Header.END_EPK, range.max());
        // Clients name a single effective key by giving it as both ends.
        String end = max.equals(min) && head.header(Header.END_EPK) != null ? max + "FF" : max;
        return new HashRange(Comparators.max(min, range.min()), Comparators.min(end, range.max()));
    }

    private static String effectiveKey(RequestHead head, Header header, String otherwise) {
        String text = head.header(header);
        String key = text == null ? otherwise : text.toUpperCase(Locale.ROOT);
        if (!HEX.matchesAllOf(key)) {
            throw head.invalid(header);
        }
        return key;
    }
}

package io.pentacosm.nosql.query;

import io.pentacosm.core.Container;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.placement.CosmosHash;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.syntax.Query;
import io.pentacosm.nosql.sql.value.Values;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The {@code queryRanges} of a query plan: the effective partition keys at which a query can have results. */
final class TargetRanges {
    private final Partitions partitions;
    private final boolean readsItems;
    private final int keyParts;
    private final @Nullable List<Key> keys;

    TargetRanges(QueryRun run, Container container) {
        partitions = container.partitions();
        readsItems = readsItems(run.query().syntax());
        keyParts = container.settings().keys().partition().size();
        keys = new StoredKeys(container).partitions(ConstraintFinder.of(run));
    }

    private static boolean readsItems(Query query) {
        Query inner = query.leadingSubquery();
        return inner == null ? !query.from().isEmpty() : readsItems(inner);
    }

    boolean lieInOnePartition() {
        return !readsItems
                || (keys == null
                                ? partitions.all().size()
                                : keys.stream().map(partitions::of).distinct().count())
                        <= 1;
    }

    BsonArray toJson() {
        if (!readsItems || (keys != null && keys.isEmpty())) {
            // Exactly one range must still be asked: a constant or an aggregate has its result without any item.
            return new BsonArray(List.of(range(CosmosHash.MIN, CosmosHash.MIN, true)));
        }
        if (keys == null) {
            return new BsonArray(List.of(range(CosmosHash.MIN, CosmosHash.MAX, false)));
        }
        boolean whole = keys.get(0).size() == keyParts;
        return new BsonArray(keys.stream()
                .map(partitions::effectiveKey)
                .distinct()
                .sorted()
                .map(hash -> range(hash, whole ? hash : hash + CosmosHash.MAX, whole))
                .toList());
    }

    private static BsonDocument range(String min, String max, boolean maxInclusive) {
        return new BsonDocument("min", Values.of(min))
                .append("max", Values.of(max))
                .append("isMinInclusive", BsonBoolean.TRUE)
                .append("isMaxInclusive", Values.of(maxInclusive));
    }
}

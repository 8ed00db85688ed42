package io.pentacosm.mongo.read;

import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.index.IndexTerms;
import io.pentacosm.mongo.sort.SortOrder;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The options {@code min} and {@code max} of {@code find}: a range of the hinted index's keys, the upper end excluded. */
public final class IndexBounds {
    private IndexBounds() {}

    public static Filter filter(
            @Nullable StoredCollection collection, Query query, BsonDocument min, BsonDocument max) {
        if (collection == null) {
            return Filter.all();
        }
        Hint hint = Hint.of(collection, query);
        IndexSpec index = hint == null ? null : hint.index();
        if (index == null) {
            throw MongoError.at(51173, "When using min()/max() a hint of which index to use must be specified");
        }
        List<String> fields = List.copyOf(index.key().keySet());
        if (index.kind() != IndexSpec.Kind.ORDERED
                || Stream.of(min, max)
                        .anyMatch(bound ->
                                !bound.isEmpty() && !List.copyOf(bound.keySet()).equals(fields))) {
            throw MongoError.at(51174, "The index chosen is not compatible with min/max");
        }
        BsonDocument directions = new BsonDocument();
        index.paths().forEach(path -> directions.put(path.toString(), new BsonInt32(index.descends(path) ? -1 : 1)));
        SortOrder order = SortOrder.parse(directions, query.context().withCollation(index.collation()));
        List<BsonValue> from = List.copyOf(min.values());
        List<BsonValue> to = List.copyOf(max.values());
        if (!from.isEmpty() && !to.isEmpty() && order.compareKeys(from, to) >= 0) {
            throw MongoError.at(
                    51175,
                    "The value provided for min() does not come before the value provided for max() in the hinted index");
        }
        IndexTerms terms = new IndexTerms(index);
        return new Filter.Whole(
                "min",
                min,
                document -> terms.keysOf(document).stream()
                        .anyMatch(key -> (from.isEmpty() || order.compareKeys(key, from) >= 0)
                                && (to.isEmpty() || order.compareKeys(key, to) < 0)));
    }
}

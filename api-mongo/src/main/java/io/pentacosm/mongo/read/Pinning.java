package io.pentacosm.mongo.read;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.filter.Criterion;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.value.DottedPath;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Finds the one item that a filter can match, where it fixes the {@code _id} and the shard key. */
public final class Pinning {
    private Pinning() {}

    public static @Nullable ItemKey keyOf(StoredCollection collection, Filter filter) {
        try {
            Key id = idOf(collection, filter);
            // These two need a scan, which finds their index.
            if (id == null || filter.text() != null || filter.near() != null) {
                return null;
            }
            List<BsonValue> partition = new ArrayList<>();
            for (DottedPath path : collection.shardKey()) {
                BsonValue part = path.hasPositions() ? null : valueAt(path, filter);
                // Null also matches the items that lack the field, and they lie in another partition.
                if (part == null || part.isNull()) {
                    return null;
                }
                partition.add(part);
            }
            return collection
                    .mapping()
                    .addresses()
                    .conform(ItemKey.of(partition.isEmpty() ? id : new Key(partition), id));
        } catch (CoreException noSuchKey) {
            return null;
        }
    }

    static @Nullable Key idOf(StoredCollection collection, Filter filter) {
        BsonValue id = valueAt(DottedPath.ID, filter);
        try {
            return id == null ? null : collection.mapping().addresses().idOfValue(id);
        } catch (CoreException noSuchId) {
            return null;
        }
    }

    private static @Nullable BsonValue valueAt(DottedPath path, Filter filter) {
        for (Filter clause : filter.conjuncts()) {
            if (clause instanceof Filter.Field field
                    && field.path().equals(path)
                    && field.criterion() instanceof Criterion.Compare compare
                    && compare.comparison() == Criterion.Comparison.EQUAL
                    && (compare.order().collation().isSimple() || !Conditions.holdsText(compare.operand()))) {
                return compare.operand();
            }
        }
        return null;
    }
}

package io.pentacosm.mongo.read;

import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.DottedPath;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives core's selection from a query. */
final class Selections {
    private Selections() {}

    static Selection of(StoredCollection collection, Query query) {
        if (query.hint() != null) {
            throw MongoError.unsupported("hint");
        }
        Conditions conditions =
                Conditions.ofStoredValues(collection, query.context().order().collation());
        Selection selection =
                Selection.all().where(conditions.of(query.filter())).orderedBy(order(query, conditions));
        ItemKey key = Pinning.keyOf(collection, query.filter());
        if (key != null) {
            return selection.inPartition(key.partition()).withIds(List.of(key.id()));
        }
        Key id = Pinning.idOf(collection, query.filter());
        return id == null ? selection : selection.withIds(List.of(id));
    }

    private static Order order(Query query, Conditions conditions) {
        List<IndexDefinition.Field> fields = new ArrayList<>();
        for (SortOrder.Part part : query.sort().parts()) {
            DottedPath path = part.path();
            FieldPath stored = path == null || path.hasPositions()
                    ? null
                    : conditions.paths().apply(path);
            if (stored == null) {
                return Order.ANY;
            }
            fields.add(new IndexDefinition.Field(stored, !part.ascending()));
        }
        return fields.isEmpty()
                ? Order.ANY
                : new Order.ByValues(fields, ranks(query.context().order().collation()), false);
    }

    /** The types that MongoDB sorts as core stores them. */
    private static Map<TermType, Integer> ranks(Collation collation) {
        Map<TermType, Integer> ranks = new EnumMap<>(TermType.class);
        for (TermType type : EnumSet.complementOf(EnumSet.of(TermType.ARRAY, TermType.OTHER))) {
            ranks.put(type, (type == TermType.MISSING ? TermType.NULL : type).tag());
        }
        if (!collation.isSimple()) {
            ranks.keySet().removeAll(Set.of(TermType.STRING, TermType.OBJECT));
        }
        return ranks;
    }
}

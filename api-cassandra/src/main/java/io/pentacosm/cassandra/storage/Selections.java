package io.pentacosm.cassandra.storage;

import io.pentacosm.cassandra.mapping.Mapping;
import io.pentacosm.cassandra.mapping.PartIndex;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Filter;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.KeyRange;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns slices and filters into core's selections. */
final class Selections {
    private Selections() {}

    /** The slices of one partition, in the order of its rows. Where ids are not in that order, this is all of it. */
    static Selection of(Mapping mapping, Key partition, List<Slice> slices, boolean reversed) {
        Selection selection =
                Selection.all().inPartition(partition).orderedBy(reversed ? Order.KEY_REVERSED : Order.KEY);
        int size = mapping.columns().clustering().size();
        if (size > 0 && slices.stream().allMatch(slice -> slice.isRow(size))) {
            return selection.withIds(slices.stream()
                    .map(slice -> mapping.id(partition, slice.start().prefix()))
                    .toList());
        }
        if (size == 0 || !mapping.isOrdered()) {
            return selection;
        }
        return selection.withIdRanges(
                slices.stream().map(slice -> range(mapping, partition, slice)).toList());
    }

    private static KeyRange range(Mapping mapping, Key partition, Slice slice) {
        List<Value> from = slice.start().prefix();
        List<Value> to = slice.end().prefix();
        return new KeyRange(
                from.isEmpty() ? null : mapping.id(partition, from),
                !slice.start().after(),
                to.isEmpty() ? null : mapping.id(partition, to),
                slice.end().after());
    }

    /** Tells core what the filters ask, so that it can choose an index. */
    static Selection narrowed(Selection selection, StoredTable table, List<Filter> filters) {
        if (filters.isEmpty()) {
            return selection;
        }
        List<Condition> conditions = new ArrayList<>();
        Set<String> partIndexes = new HashSet<>();
        for (Filter filter : filters) {
            conditions.add(table.mapping().narrow(filter));
            for (Index index : table.table().indexes()) {
                PartIndex.narrow(index, filter).ifPresent(condition -> {
                    conditions.add(condition);
                    partIndexes.add(index.name());
                });
            }
        }
        // An index of every path would take the path of a part index for a field that no item has.
        Set<String> misled = partIndexes.isEmpty() ? Set.of() : Set.of(IndexDefinition.AUTOMATIC);
        return selection
                .where(Condition.and(conditions))
                .allowingIndexes(partIndexes)
                .withoutIndexes(misled);
    }
}

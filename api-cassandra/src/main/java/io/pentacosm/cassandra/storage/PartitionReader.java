package io.pentacosm.cassandra.storage;

import io.pentacosm.cassandra.mapping.ItemRow;
import io.pentacosm.cassandra.mapping.Mapping;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.select.RowSource;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both kinds of cursor need to make rows of a container's items. */
record PartitionReader(Mapping mapping, ItemReader reader, RowSource.Scan scan, long nowMillis) {
    /** The row of the partition's static columns, or null if none has a value. */
    @Nullable
    ItemRow statics(Key partition) {
        Item item = mapping.columns().hasStatics() ? reader.get(HiddenKeys.partition(partition)) : null;
        return item == null ? null : staticRow(item);
    }

    @Nullable
    ItemRow staticRow(Item hidden) {
        ItemRow row = new ItemRow(mapping, hidden, Row.NONE, nowMillis);
        return row.hasLiveStatics() ? row : null;
    }

    ItemRow row(Item item, @Nullable Row statics) {
        return new ItemRow(mapping, item, statics == null ? Row.NONE : statics, nowMillis);
    }

    /** Core gives a superset. */
    boolean inSlices(Row row) {
        List<Slice> slices = scan.extent().slices();
        return (slices.size() == 1 && slices.get(0).equals(Slice.ALL))
                || scan.extent().inSlices(row.values(mapping.columns().clustering()));
    }

    Condition condition() {
        return Selections.condition(mapping, scan.extent().filters());
    }
}

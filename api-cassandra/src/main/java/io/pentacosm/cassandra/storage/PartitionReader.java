package io.pentacosm.cassandra.storage;

import io.pentacosm.cassandra.mapping.ItemRow;
import io.pentacosm.cassandra.mapping.Mapping;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.select.RowSource;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every cursor needs to make rows of a container's items. */
record PartitionReader(StoredTable table, ItemReader reader, RowSource.Scan scan, long nowMillis) {
    Mapping mapping() {
        return table.mapping();
    }

    /** The row of the partition's static columns, or null if none has a value. */
    @Nullable
    ItemRow statics(Key partition) {
        Item item = mapping().columns().hasStatics() ? reader.get(HiddenKeys.partition(partition)) : null;
        return item == null ? null : staticRow(item);
    }

    @Nullable
    ItemRow staticRow(Item hidden) {
        ItemRow row = new ItemRow(mapping(), hidden, Row.NONE, nowMillis);
        return row.hasLiveStatics() ? row : null;
    }

    ItemRow row(Item item, @Nullable Row statics) {
        return new ItemRow(mapping(), item, statics == null ? Row.NONE : statics, nowMillis);
    }

    /** Core gives a superset. */
    boolean inSlices(Row row) {
        List<Slice> slices = scan.extent().slices();
        return (slices.size() == 1 && slices.get(0).equals(Slice.ALL))
                || scan.extent().inSlices(row.values(mapping().columns().clustering()));
    }

    ItemCursor select(Selection selection, Value position) {
        return reader.select(
                Selections.narrowed(selection, table, scan.extent().filters()).after(position.bytes()));
    }
}

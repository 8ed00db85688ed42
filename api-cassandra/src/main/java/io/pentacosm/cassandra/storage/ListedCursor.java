package io.pentacosm.cassandra.storage;

import io.pentacosm.cassandra.mapping.ItemRow;
import io.pentacosm.cassandra.mapping.Mapping;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.Tokens;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the partitions that a query lists, one after the other. */
final class ListedCursor implements RowCursor {
    private final PartitionReader partitions;
    private final List<List<Value>> keys;
    private final List<Slice> slices;
    private final boolean singleRows;
    private int index;
    private Value resumeAt = Value.NULL;
    private @Nullable ItemCursor items;
    private @Nullable ItemRow statics;
    private boolean anyItem;

    ListedCursor(PartitionReader partitions, List<List<Value>> keys) {
        this.partitions = partitions;
        this.slices = partitions.scan().extent().slices();
        this.keys = slices.isEmpty() ? List.of() : keys;
        this.singleRows = slices.size() == 1
                && slices.get(0)
                        .isRow(partitions.mapping().columns().clustering().size());
        if (partitions.scan().position().isPresent()) {
            List<Value> position = Tokens.split(partitions.scan().position(), 2);
            index = Tokens.count(position.get(0));
            resumeAt = position.get(1);
        }
    }

    @Override
    public @Nullable Row next() {
        while (index < keys.size()) {
            Row row = singleRows ? onlyRow() : nextInPartition();
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private @Nullable Row onlyRow() {
        Mapping mapping = partitions.mapping();
        Key partition = mapping.partitionKey(keys.get(index++));
        Item item = partitions
                .reader()
                .get(ItemKey.of(
                        partition, mapping.id(partition, slices.get(0).start().prefix())));
        return item == null ? null : partitions.row(item, partitions.statics(partition));
    }

    private @Nullable Row nextInPartition() {
        Item item = (items != null ? items : open()).next();
        if (item == null) {
            Row alone = !anyItem && partitions.scan().staticRows() ? statics : null;
            skipPartition();
            return alone;
        }
        anyItem = true;
        Row row = partitions.row(item, statics);
        return partitions.inSlices(row) ? row : null;
    }

    private ItemCursor open() {
        Key partition = partitions.mapping().partitionKey(keys.get(index));
        statics = partitions.statics(partition);
        anyItem = resumeAt.isPresent();
        Selection selection = Selections.of(
                partitions.mapping(), partition, slices, partitions.scan().reversed());
        items = partitions.select(selection, resumeAt);
        resumeAt = Value.NULL;
        return items;
    }

    @Override
    public void skipPartition() {
        if (items != null) {
            items = null;
            index++;
        }
    }

    @Override
    public Value position() {
        return index >= keys.size()
                ? Value.NULL
                : Parts.write(List.of(Value.ofInt(index), items == null ? resumeAt : Value.of(items.position())));
    }
}

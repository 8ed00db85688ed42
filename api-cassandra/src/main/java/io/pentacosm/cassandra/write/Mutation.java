package io.pentacosm.cassandra.write;

import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.storage.PartitionEdit;
import io.pentacosm.cassandra.syntax.Statement.Conditions;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write with its values bound.
 *
 * @param slices rows, but for a DELETE of ranges; none if only static columns are written
 * @param micros the time that it names, or {@link Cell#NO_TIME}
 */
public record Mutation(
        WritePlan plan,
        Scope scope,
        List<List<Value>> partitions,
        List<Slice> slices,
        List<ColumnChange> changes,
        long micros,
        long expiresMillis) {
    boolean isConditional() {
        return plan.conditionKind() != Conditions.Kind.NONE;
    }

    boolean coversRange() {
        int size = plan.table().table().columns().clustering().size();
        return slices.stream().anyMatch(slice -> !slice.isRow(size));
    }

    /** Whether the IF clause holds for the row as it was before. A conditional write has one row at most. */
    boolean holds(PartitionEdit partition) {
        Slice place = slices.isEmpty() ? null : slices.get(0);
        boolean exists = (place == null ? partition.statics() : partition.row(place))
                .before()
                .isLive();
        Scope atRow = scope.at(new StateRow(partition, partitions.get(0), place), List.of());
        return switch (plan.conditionKind()) {
            case NONE -> true;
            case EXISTS -> exists;
            case NOT_EXISTS -> !exists;
            case RELATIONS -> plan.conditions().stream().allMatch(condition -> condition.holds(atRow));
        };
    }

    /** In a batch with conditions, the deletion of a range or partition comes just before the batch's other writes. */
    void apply(PartitionEdit partition, List<Value> key, long defaultMicros, boolean conditional) {
        long time = micros != Cell.NO_TIME ? micros : defaultMicros;
        if (plan.deletesRows()) {
            int size = plan.table().table().columns().clustering().size();
            for (Slice slice : slices) {
                boolean range = size == 0 || !slice.isRow(size);
                partition.delete(slice, !plan.restrictsRows(), conditional && range ? time - 1 : time);
            }
            return;
        }
        if (slices.isEmpty()) {
            apply(partition, key, null, time);
        }
        slices.forEach(place -> apply(partition, key, place, time));
    }

    /** As in Cassandra, a change to a static column is made once for each row that the statement names. */
    private void apply(PartitionEdit partition, List<Value> key, @Nullable Slice place, long time) {
        Row before = new StateRow(partition, key, place);
        Scope atRow = scope.at(before, List.of());
        Map<Column, ColumnCells> lists = new HashMap<>();
        PartitionEdit.RowEdit row = place == null ? partition.statics() : partition.row(place);
        if (place != null && plan.marksRows()) {
            row.change().mark(time, expiresMillis);
        }
        for (ColumnChange change : changes) {
            Column column = change.column();
            ColumnCells cells =
                    (column.isStatic() ? partition.statics() : row).change().cells(column);
            // Positions in a list count this statement's earlier changes, but not those of the rest of its batch.
            boolean list = !plan.marksRows()
                    && column.type() instanceof CollectionType type
                    && type.kind() == CollectionType.Kind.LIST;
            ColumnCells seen = list
                    ? lists.computeIfAbsent(
                            column, absent -> before.cells(column).withoutDeletion())
                    : cells;
            ColumnChange.Write write = new ColumnChange.Write(atRow, seen, time, expiresMillis);
            long earlierBytes = cells.bytesWritten();
            change.action().apply(cells, write);
            partition.context().hold(cells.bytesWritten() - earlierBytes);
            if (list && changes.size() > 1) {
                change.action().apply(seen, write);
            }
        }
    }
}

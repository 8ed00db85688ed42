package io.pentacosm.cassandra.write;

import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.storage.PartitionEdit;
import io.pentacosm.cassandra.syntax.Statement.Conditions;
import io.pentacosm.cassandra.type.Value;
import java.util.List;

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

    void apply(PartitionEdit partition, List<Value> key, long defaultMicros) {
        long time = micros != Cell.NO_TIME ? micros : defaultMicros;
        if (plan.deletesRows()) {
            slices.forEach(slice -> partition.delete(slice, plan.deletesPartitions(), time));
            return;
        }
        ColumnChange.Write toStatics =
                new ColumnChange.Write(scope.at(new StateRow(partition, key, null), List.of()), time, expiresMillis);
        for (ColumnChange change : changes) {
            if (change.column().isStatic()) {
                change.action().apply(partition.statics().change().cells(change.column()), toStatics);
            }
        }
        for (Slice place : slices) {
            ColumnChange.Write toRow = new ColumnChange.Write(
                    scope.at(new StateRow(partition, key, place), List.of()), time, expiresMillis);
            if (plan.marksRows()) {
                partition.row(place).change().mark(time, expiresMillis);
            }
            for (ColumnChange change : changes) {
                if (!change.column().isStatic()) {
                    change.action().apply(partition.row(place).change().cells(change.column()), toRow);
                }
            }
        }
    }
}

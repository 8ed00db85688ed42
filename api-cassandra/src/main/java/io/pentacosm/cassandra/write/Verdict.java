package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.RowState;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.storage.PartitionEdit;
import io.pentacosm.cassandra.syntax.Statement.Conditions.Kind;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tests the conditions of a statement or batch, and words the answer. */
record Verdict(List<Mutation> all, boolean batch) {
    private static final int MAX_ROWS_SEARCHED = 100;

    /** Refuses conditions that cannot be tested together. */
    void check() {
        require(
                all.stream()
                                .flatMap(mutation -> mutation.partitions().stream())
                                .distinct()
                                .count()
                        == 1,
                "A batch with conditions cannot span partitions");
        require(
                all.stream().noneMatch(mutation -> mutation.plan().listsRows()),
                "A batch with conditions cannot have IN on clustering columns");
        Map<List<Slice>, Kind> kinds = new HashMap<>();
        for (Mutation mutation : conditional()) {
            Kind kind = mutation.plan().conditionKind();
            Kind earlier = kinds.put(mutation.slices(), kind);
            require(earlier == null || earlier == kind, "One row cannot have conditions of different kinds");
        }
    }

    List<Value> partition() {
        return conditional().get(0).partitions().get(0);
    }

    private List<Mutation> conditional() {
        return all.stream().filter(Mutation::isConditional).toList();
    }

    boolean holds(PartitionEdit partition) {
        return conditional().stream().allMatch(mutation -> mutation.holds(partition));
    }

    Result applied() {
        return rows(List.of(), List.of(List.of(Value.of(true))));
    }

    /** The refusal shows the rows that were tested, as far as they exist. */
    Result refused(PartitionEdit partition) {
        List<Value> key = partition();
        Set<Column> read = columnsRead();
        List<Row> found = new ArrayList<>();
        testedRows(partition, read).forEach(place -> found.add(new StateRow(partition, key, place)));
        if (found.isEmpty() && hasValue(partition.statics().before(), read)) {
            found.add(new StateRow(partition, key, null));
        }
        List<Row> rows = Lists.transform(
                found, row -> column -> column.isKey() || read.contains(column) ? row.value(column) : Value.NULL);
        if (rows.isEmpty()) {
            return rows(List.of(), List.of(List.of(Value.of(false))));
        }
        List<Column> columns = shownColumns();
        return rows(
                columns,
                rows.stream()
                        .map(row -> Stream.concat(Stream.of(Value.of(false)), row.values(columns).stream())
                                .toList())
                        .toList());
    }

    /** Cassandra reads only the tested columns and the kinds, static or not, that are written. The rest show as null. */
    private Set<Column> columnsRead() {
        Set<Column> read = new HashSet<>();
        for (Mutation mutation : all) {
            mutation.plan().conditions().forEach(condition -> read.add(condition.column()));
            if (mutation.isConditional()
                    && mutation.changes().stream()
                            .anyMatch(change -> change.column().isStatic())) {
                read.addAll(table().columns().ofKind(Column.Kind.STATIC));
            }
            if (mutation.plan().restrictsRows()) {
                read.addAll(table().columns().ofKind(Column.Kind.REGULAR));
            }
        }
        return read;
    }

    private static boolean hasValue(RowState state, Set<Column> read) {
        return state.marker().isLive()
                || read.stream().anyMatch(column -> state.cells(column).value().isPresent());
    }

    /** If only static columns are tested, the partition's first row stands in. */
    private List<Slice> testedRows(PartitionEdit partition, Set<Column> read) {
        List<Slice> places = conditional().stream()
                .filter(mutation -> mutation.plan().conditionKind() != Kind.RELATIONS
                        || mutation.plan().conditions().stream()
                                .anyMatch(condition -> !condition.column().isStatic()))
                .flatMap(mutation -> mutation.slices().stream())
                .distinct()
                .sorted(Comparator.comparing(Slice::start))
                .toList();
        Predicate<Slice> exists = place -> hasValue(partition.row(place).before(), read);
        return places.isEmpty()
                ? partition
                        .places()
                        .limit(MAX_ROWS_SEARCHED)
                        .filter(exists)
                        .limit(1)
                        .toList()
                : places.stream().filter(exists).toList();
    }

    private List<Column> shownColumns() {
        Columns columns = table().columns();
        if (conditional().stream().anyMatch(mutation -> mutation.plan().conditionKind() != Kind.RELATIONS)) {
            return columns.all();
        }
        Stream<Column> tested = conditional().stream()
                .flatMap(mutation -> mutation.plan().conditions().stream()
                        .map(ColumnCondition::column)
                        .sorted(Comparator.comparing(Column::isStatic)));
        return Stream.concat(batch ? columns.primaryKey().stream() : Stream.of(), tested)
                .distinct()
                .toList();
    }

    private Table table() {
        return all.get(0).plan().table().table();
    }

    private Result rows(List<Column> columns, List<List<Value>> rows) {
        List<Field> fields = new ArrayList<>(List.of(Field.of(table(), "[applied]", NativeType.BOOLEAN)));
        columns.forEach(column -> fields.add(Field.of(table(), column.name(), column.type())));
        return new Result.Rows(fields, rows, Value.NULL);
    }
}

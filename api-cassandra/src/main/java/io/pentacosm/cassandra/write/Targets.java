package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.JsonValues;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Extent;
import io.pentacosm.cassandra.where.Restrictions;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The rows that a write names and the changes that it makes to each. It has no slices if it touches only static columns. */
record Targets(List<List<Value>> partitions, List<Slice> slices, List<ColumnChange> changes) {
    static Function<Scope, Targets> compile(
            Statement.Modification statement, List<ColumnCondition> conditions, Binder binder) {
        boolean conditional = statement.conditions().kind() != Statement.Conditions.Kind.NONE;
        if (statement instanceof Statement.Update update) {
            checkAssignments(update.assignments(), binder.table());
            List<ColumnChange> changes = update.assignments().stream()
                    .map(assignment -> ColumnChange.of(assignment, conditional, binder))
                    .toList();
            return selected(new Restrictions(update.where(), binder), changes, conditions, conditional);
        }
        if (statement instanceof Statement.Delete delete) {
            List<ColumnChange> changes = delete.targets().stream()
                    .map(target -> ColumnChange.delete(target, binder))
                    .toList();
            return selected(new Restrictions(delete.where(), binder), changes, conditions, conditional);
        }
        require(!binder.table().columns().hasCounters(), "INSERT is not allowed on a table of counters: use UPDATE");
        return statement instanceof Statement.Insert insert
                ? inserted(insert, binder)
                : insertedJson((Statement.InsertJson) statement, binder);
    }

    private static void checkAssignments(List<Statement.Assignment> assignments, Table table) {
        ListMultimap<Column, Statement.Assignment> byColumn = ArrayListMultimap.create();
        Set<Term> fields = new HashSet<>();
        for (Statement.Assignment assignment : assignments) {
            byColumn.put(ColumnChange.columnOf(assignment.target(), table), assignment);
            require(
                    !(assignment.target() instanceof Term.Field) || fields.add(assignment.target()),
                    "%s is set twice",
                    assignment.target());
        }
        byColumn.asMap()
                .forEach((column, all) -> require(
                        all.size() == 1
                                || all.stream()
                                        .noneMatch(one -> one.target() instanceof Term.Name
                                                && one.kind() == Statement.Assignment.Kind.SET),
                        "The column %s is both set and changed",
                        column));
    }

    private static Function<Scope, Targets> selected(
            Restrictions where, List<ColumnChange> changes, List<ColumnCondition> conditions, boolean conditional) {
        where.checkForWrite();
        boolean onlyStatics = !changes.isEmpty()
                && changes.stream().allMatch(change -> change.column().isStatic())
                && conditions.stream().allMatch(condition -> condition.column().isStatic());
        require(
                !onlyStatics || !where.restricts(Column.Kind.CLUSTERING),
                "Clustering columns cannot be restricted when only static columns are changed");
        require(
                onlyStatics || where.namesRows() || (changes.isEmpty() && !conditional),
                "Some clustering keys are missing: each needs = or IN");
        require(
                !conditional || !(where.hasIn(Column.Kind.PARTITION_KEY) || where.hasIn(Column.Kind.CLUSTERING)),
                "A conditional write cannot have IN on the PRIMARY KEY");
        Function<Scope, Extent> compiled = where.compile();
        return scope -> {
            Extent extent = compiled.apply(scope);
            boolean nothing = extent.slices().isEmpty();
            return new Targets(
                    nothing ? List.of() : requireNonNull(extent.partitions()),
                    onlyStatics ? List.of() : extent.slices(),
                    changes);
        };
    }

    private static Function<Scope, Targets> inserted(Statement.Insert insert, Binder binder) {
        Table table = binder.table();
        require(insert.columns().size() == insert.values().size(), "Unmatched column names and values");
        Map<Column, Expression> values = new LinkedHashMap<>();
        for (String name : insert.columns()) {
            Column column = table.column(name);
            require(
                    values.put(column, binder.bind(insert.values().get(values.size()), name, column.type())) == null,
                    "The column %s is named twice",
                    column);
        }
        return inserted(table.columns(), values);
    }

    private static Function<Scope, Targets> insertedJson(Statement.InsertJson insert, Binder binder) {
        Table table = binder.table();
        Expression json = binder.bind(insert.json(), "[json]", NativeType.TEXT);
        Value omitted = insert.defaultUnset() ? Value.UNSET : Value.NULL;
        return scope -> {
            Value text = json.evaluate(scope);
            require(text.isPresent(), "The JSON of an INSERT cannot be null or unset");
            Map<String, Value> members = JsonValues.parseObject(
                    text.asText(), name -> table.column(name).type());
            Map<Column, Expression> values = Maps.toMap(
                    table.columns().all(),
                    column -> Expression.constant(column.type(), members.getOrDefault(column.name(), omitted)));
            return inserted(table.columns(), values).apply(scope);
        };
    }

    private static Function<Scope, Targets> inserted(Columns columns, Map<Column, Expression> values) {
        List<ColumnChange> changes = values.entrySet().stream()
                .filter(entry -> !entry.getKey().isKey())
                .map(entry -> ColumnChange.set(entry.getKey(), entry.getValue()))
                .toList();
        boolean onlyStatics = !changes.isEmpty() && values.keySet().stream().allMatch(Column::isPartitionWide);
        List<Expression> partition = keyValues(columns.partitionKey(), values);
        List<Expression> clustering = onlyStatics ? List.of() : keyValues(columns.clustering(), values);
        return scope -> new Targets(
                List.of(evaluateKey(partition, scope)),
                onlyStatics ? List.of() : List.of(Slice.of(columns.clustering(), evaluateKey(clustering, scope))),
                changes);
    }

    private static List<Expression> keyValues(List<Column> key, Map<Column, Expression> values) {
        List<Column> missing =
                key.stream().filter(column -> !values.containsKey(column)).toList();
        require(missing.isEmpty(), "Some PRIMARY KEY columns are missing: %s", missing);
        return key.stream().map(column -> requireNonNull(values.get(column))).toList();
    }

    private static List<Value> evaluateKey(List<Expression> parts, Scope scope) {
        List<Value> key = Expression.evaluate(parts, scope);
        require(
                !key.contains(Value.NULL) && !key.contains(Value.UNSET),
                "Invalid null or unset value for a PRIMARY KEY column");
        return Extent.checkLength(key);
    }
}

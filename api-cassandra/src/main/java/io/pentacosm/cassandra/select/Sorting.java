package io.pentacosm.cassandra.select;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.function.Similarity;
import io.pentacosm.cassandra.row.Boundary;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.type.VectorType;
import io.pentacosm.cassandra.where.FilteringRules;
import io.pentacosm.cassandra.where.Restrictions;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An ORDER BY clause.
 *
 * @param reversed whether to read each partition from its end
 * @param sortKey null if the rows come in order; otherwise they are gathered and sorted by these bytes, and a row whose
 *     key is null is left out
 */
record Sorting(boolean reversed, @Nullable Function<Scope, Value> sortKey, boolean nearest) {
    static Sorting of(List<Statement.Ordering> orderings, Restrictions where, FilteringRules rules, Binder binder) {
        if (orderings.isEmpty()) {
            return new Sorting(false, null, false);
        }
        Table table = binder.table();
        for (Statement.Ordering ordering : orderings) {
            if (ordering.nearestTo() != null) {
                require(
                        orderings.size() == 1 && !ordering.descending(),
                        "ANN OF must be the only ordering, and ascending");
                return nearest(table.column(ordering.column()), ordering.nearestTo(), binder);
            }
        }
        require(!rules.usesIndex(), "ORDER BY cannot be used with a secondary index");
        require(!rules.isKeyRange(), "ORDER BY needs = or IN on the whole partition key");
        List<Column> columns = orderings.stream()
                .map(ordering -> table.column(ordering.column()))
                .distinct()
                .toList();
        checkOrder(columns, where, table);
        Set<Boolean> reversals = orderings.stream()
                .map(ordering ->
                        ordering.descending() != table.column(ordering.column()).descending())
                .collect(Collectors.toSet());
        require(reversals.size() == 1, "ORDER BY must follow the table's clustering order, or all of its reverse");
        boolean reversed = reversals.contains(true);
        if (!where.hasIn(Column.Kind.PARTITION_KEY)) {
            return new Sorting(reversed, null, false);
        }
        return new Sorting(
                reversed,
                scope -> Boundary.before(columns, scope.row().values(columns)).sortKey(),
                false);
    }

    private static void checkOrder(List<Column> columns, Restrictions where, Table table) {
        int next = 0;
        for (Column column : columns) {
            require(
                    column.kind() == Column.Kind.CLUSTERING,
                    "ORDER BY takes only clustering columns, unlike %s",
                    column);
            require(
                    column.position() >= next
                            && table.columns().clustering().subList(next, column.position()).stream()
                                    .allMatch(where::fixes),
                    "ORDER BY must follow the order of the clustering columns");
            next = column.position() + 1;
        }
    }

    private static Sorting nearest(Column column, Term target, Binder binder) {
        require(
                column.type() instanceof VectorType vector && vector.element() == NativeType.FLOAT,
                "ANN OF needs a vector of floats, unlike %s",
                column);
        Index index = binder.table().indexes().stream()
                .filter(candidate -> candidate.column().equals(column.name()) && candidate.isStorageAttached())
                .findFirst()
                .orElseThrow(() -> invalid("ANN OF needs a storage-attached index on " + column));
        Similarity similarity =
                Similarity.valueOf(Ascii.toUpperCase(index.options().getOrDefault(Index.SIMILARITY, "cosine")));
        Expression wanted = binder.bind(target, column.name(), column.type());
        return new Sorting(
                false,
                scope -> {
                    Value vector = scope.row().value(column);
                    Value query = wanted.evaluate(scope);
                    require(query.isPresent(), "The vector of ANN OF cannot be null or unset");
                    return vector.isNull()
                            ? vector
                            : SortKeys.of(NativeType.FLOAT, Value.ofFloat(similarity.of(vector, query)), true);
                },
                true);
    }
}

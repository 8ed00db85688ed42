package io.pentacosm.cassandra.select;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Iterables;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Restrictions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * A GROUP BY clause. Groups follow the primary key, so each is a run of rows and needs no memory.
 *
 * @param keys what all rows of a group share, besides their partition
 */
record Grouping(List<Expression> keys, boolean coversClustering) {
    private static final Set<String> MONOTONIC = Set.of("floor", "todate", "totimestamp", "tounixtimestamp");

    static Grouping of(List<Term> terms, Restrictions where, Binder binder) {
        Columns columns = binder.table().columns();
        Iterator<Column> primaryKey = columns.primaryKey().iterator();
        List<Expression> keys = new ArrayList<>();
        Column last = null;
        boolean computed = false;
        for (Term term : terms) {
            require(!computed, "A function can be only the last element of GROUP BY");
            computed = term instanceof Term.Call;
            last = columnOf(term, binder.table());
            require(last.isKey(), "GROUP BY takes only columns of the PRIMARY KEY, unlike %s", last);
            Column next;
            do {
                require(primaryKey.hasNext(), "GROUP BY must follow the order of the PRIMARY KEY");
                next = primaryKey.next();
                require(next.equals(last) || where.fixes(next), "GROUP BY must follow the order of the PRIMARY KEY");
                if (next.kind() == Column.Kind.CLUSTERING) {
                    keys.add(binder.selector(next.equals(last) ? term : new Term.Name(next.name())));
                }
            } while (!next.equals(last));
            require(
                    !computed || last.kind() == Column.Kind.CLUSTERING,
                    "A function in GROUP BY must be of a clustering column");
        }
        require(
                !keys.isEmpty() || Iterables.getLast(columns.partitionKey()).equals(last),
                "GROUP BY cannot take only a part of the partition key");
        return new Grouping(keys, !keys.isEmpty());
    }

    private static Column columnOf(Term term, Table table) {
        boolean monotonic = term instanceof Term.Call call
                && MONOTONIC.contains(call.function().replace("_", ""))
                && !call.children().isEmpty()
                && call.children().stream()
                        .skip(1)
                        .noneMatch(argument -> argument.contains(Term.Name.class::isInstance));
        if ((monotonic ? term.children().get(0) : term) instanceof Term.Name name) {
            return table.column(name.name());
        }
        throw invalid("GROUP BY takes columns, or last a function that keeps the order of one, but not " + term);
    }

    List<Value> keyOf(Row row, Scope scope) {
        Scope atRow = scope.at(row, List.of());
        return keys.stream()
                .map(key -> SortKeys.of(key.type(), key.evaluate(atRow)))
                .toList();
    }
}

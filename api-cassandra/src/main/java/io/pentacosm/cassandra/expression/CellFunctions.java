package io.pentacosm.cassandra.expression;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code writetime}, {@code maxwritetime} and {@code ttl}, which read a column's cells rather than its value. */
final class CellFunctions {
    private static final Set<String> NAMES = Set.of("writetime", "maxwritetime", "ttl");

    private CellFunctions() {}

    static boolean isOne(Term term) {
        return term instanceof Term.Call call && NAMES.contains(call.function());
    }

    static CqlType typeOf(Term.Call call, Table table) {
        return bind(call, table, (key, type) -> Expression.constant(type, Value.NULL))
                .type();
    }

    static Column columnOf(Term.Call call, Table table) {
        Term argument = call.children().size() == 1 ? call.children().get(0) : call;
        boolean part = argument instanceof Term.Field
                || argument instanceof Term.Element
                || argument instanceof Term.ElementRange;
        if (!((part ? argument.children().get(0) : argument) instanceof Term.Name name)) {
            throw CqlException.syntax(call.function() + " takes a column, or an element or field of one");
        }
        Column column = table.column(name.name());
        require(!column.isKey(), "Cannot use %s on the primary key column %s", call.function(), column);
        return column;
    }

    /** {@code keys} binds the key in {@code column[key]}. */
    static Expression bind(Term.Call call, Table table, BiFunction<Term, CqlType, Expression> keys) {
        Column column = columnOf(call, table);
        Term argument = call.children().get(0);
        Function<Scope, List<Cell>> cells = cells(argument, column, keys);
        boolean ttl = call.function().equals("ttl");
        NativeType type = ttl ? NativeType.INT : NativeType.BIGINT;
        BiFunction<Cell, Scope, Value> read = (cell, scope) ->
                ttl ? secondsLeft(cell, scope) : cell.isLive() ? Value.ofLong(cell.writeMicros()) : Value.NULL;
        boolean several =
                column.type().isMultiCell() && (argument instanceof Term.Name || argument instanceof Term.ElementRange);
        if (!several || call.function().equals("maxwritetime")) {
            return new Expression(
                    type,
                    scope -> read.apply(
                            cells.apply(scope).stream()
                                    .filter(Cell::isLive)
                                    .max(Comparator.comparingLong(Cell::writeMicros))
                                    .orElse(Cell.ABSENT),
                            scope));
        }
        CollectionType list = CollectionType.list(type).freeze();
        return new Expression(list, scope -> {
            List<Cell> found = cells.apply(scope);
            return found.stream().noneMatch(Cell::isLive)
                    ? Value.NULL
                    : list.join(Lists.transform(found, cell -> read.apply(cell, scope)));
        });
    }

    private static Function<Scope, List<Cell>> cells(
            Term argument, Column column, BiFunction<Term, CqlType, Expression> keys) {
        Function<Scope, Predicate<Value>> paths = paths(argument, column, keys);
        return scope -> {
            ColumnCells cells = scope.row().cells(column);
            if (!column.type().isMultiCell()) {
                return List.of(cells.at(Value.EMPTY));
            }
            Predicate<Value> wanted = paths.apply(scope);
            Stream<Value> all = column.type() instanceof UserType user
                    ? IntStream.range(0, user.parameters().size()).mapToObj(Value::ofLong)
                    : cells.live().stream().map(ColumnCells.Entry::path);
            return all.filter(wanted).map(cells::at).toList();
        };
    }

    private static Function<Scope, Predicate<Value>> paths(
            Term argument, Column column, BiFunction<Term, CqlType, Expression> keys) {
        if (argument instanceof Term.Field field) {
            Value position = Value.ofLong(Accessors.userType(column.type()).positionOf(field.name()));
            return scope -> position::equals;
        }
        if (argument instanceof Term.Name) {
            return scope -> path -> true;
        }
        CqlType keyType = Accessors.keyed(column.type()).keyType();
        return Accessors.keyFilter(argument, keyType, key -> keys.apply(key, keyType));
    }

    private static Value secondsLeft(Cell cell, Scope scope) {
        return cell.isLive() && cell.expires()
                ? Value.ofInt((int) ((cell.expiresMillis() - scope.nowMillis() + 999) / 1000))
                : Value.NULL;
    }
}

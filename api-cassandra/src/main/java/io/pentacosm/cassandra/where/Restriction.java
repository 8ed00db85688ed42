package io.pentacosm.cassandra.where;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.syntax.Relation;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.TupleType;
import io.pentacosm.cassandra.type.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One relation of a WHERE clause, checked and typed.
 *
 * @param type of an operand; for several columns a tuple
 * @param operands one value, or IN's candidates; for a map entry its value and then its key
 */
public record Restriction(
        Subject subject, List<Column> columns, Operator operator, CqlType type, Function<Scope, List<Value>> operands) {
    public enum Subject {
        COLUMN,
        MAP_ENTRY,
        COLUMNS,
        TOKEN
    }

    static Restriction of(Relation relation, Binder binder) {
        Operator operator = relation.operator();
        require(
                operator != Operator.NOT_EQUAL && operator != Operator.IS_NOT,
                "Unsupported restriction on %s: neither != nor IS NOT NULL can select rows",
                relation.target());
        if (operator == Operator.LIKE) {
            throw unsupported("LIKE, which needs a SASI index");
        }
        Table table = binder.table();
        Term target = relation.target();
        if (target instanceof Term.Name name) {
            return onColumn(table.column(name.name()), relation, binder);
        }
        if (target instanceof Term.Element element) {
            return onEntry(table.column(element.owner().toString()), element.key(), relation, binder);
        }
        require(!target.children().isEmpty(), "Unknown function %s in the WHERE clause", target);
        List<Column> columns = target.children().stream()
                .map(name -> table.column(name.toString()))
                .toList();
        if (target instanceof Term.Tuple) {
            return onColumns(columns, relation, binder);
        }
        require(
                columns.equals(table.columns().partitionKey()),
                "token() must be given the partition key's columns, in order");
        return bind(Subject.TOKEN, columns, relation, binder, "partition key token", NativeType.BIGINT);
    }

    private static Restriction onColumn(Column column, Relation relation, Binder binder) {
        Operator operator = relation.operator();
        if (operator.isContains()) {
            boolean key = operator == Operator.CONTAINS_KEY;
            if (!(column.type() instanceof CollectionType collection)
                    || (key && collection.kind() != CollectionType.Kind.MAP)) {
                throw invalid("Cannot use " + (key ? "CONTAINS KEY on the non-map" : "CONTAINS on the non-collection")
                        + " column " + column);
            }
            return bind(
                    Subject.COLUMN,
                    List.of(column),
                    relation,
                    binder,
                    (key ? "key(" : "value(") + column.name() + ")",
                    key ? collection.keyType() : collection.valueType());
        }
        require(
                !column.type().isMultiCell(),
                "The column %s (%s) is not frozen, so it cannot be compared as a whole",
                column,
                column.type());
        require(
                !operator.isSlice() || !column.type().containsDuration(),
                "Durations have no order, so %s cannot be sliced",
                column);
        return bind(Subject.COLUMN, List.of(column), relation, binder, column.name(), column.type());
    }

    private static Restriction onEntry(Column column, Term keyTerm, Relation relation, Binder binder) {
        if (!(column.type() instanceof CollectionType map) || map.kind() != CollectionType.Kind.MAP || map.frozen()) {
            throw invalid("Only the entries of a map that is not frozen can be restricted, unlike those of " + column);
        }
        require(relation.operator() == Operator.EQUAL, "A map entry can be restricted only by =");
        Expression key = binder.bind(keyTerm, "key(" + column.name() + ")", map.keyType());
        Expression value = binder.bind(relation.value(), "value(" + column.name() + ")", map.valueType());
        return new Restriction(
                Subject.MAP_ENTRY,
                List.of(column),
                Operator.EQUAL,
                map.valueType(),
                scope -> Expression.evaluate(List.of(value, key), scope));
    }

    private static Restriction onColumns(List<Column> columns, Relation relation, Binder binder) {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            require(
                    column.kind() == Column.Kind.CLUSTERING,
                    "A relation on several columns takes only clustering columns, unlike %s",
                    column);
            require(
                    column.position() == columns.get(0).position() + i,
                    "A relation on several columns must follow the primary key's order");
        }

        TupleType type = new TupleType(Lists.transform(columns, Column::type));
        return bind(
                Subject.COLUMNS,
                columns,
                relation,
                binder,
                columns.stream().map(Column::name).collect(joining(",", "(", ")")),
                type);
    }

    private static Restriction bind(
            Subject subject, List<Column> columns, Relation relation, Binder binder, String place, CqlType type) {
        Term value = relation.value();
        boolean single = relation.operator() != Operator.IN
                || (value instanceof Term.Brackets && value.children().size() == 1);
        if (!single && value instanceof Term.Marker) {
            return new Restriction(
                    subject,
                    columns,
                    Operator.IN,
                    type,
                    binder.candidates(
                            value, subject == Subject.COLUMNS ? place.substring(1, place.length() - 1) : place, type));
        }
        List<Expression> operands = (relation.operator() == Operator.IN ? value.children() : List.of(value))
                .stream()
                        .map(term -> subject == Subject.COLUMNS && term instanceof Term.Tuple
                                ? tuple(term, columns, (TupleType) type, binder)
                                : binder.bind(term, place, type))
                        .toList();
        // Cassandra treats IN with one value as =.
        Operator operator = single && relation.operator() == Operator.IN ? Operator.EQUAL : relation.operator();
        return new Restriction(subject, columns, operator, type, scope -> Expression.evaluate(operands, scope));
    }

    /** Its markers are named after the columns. */
    private static Expression tuple(Term tuple, List<Column> columns, TupleType type, Binder binder) {
        require(tuple.children().size() == columns.size(), "Expected %s values in %s", columns.size(), tuple);
        List<Expression> parts = IntStream.range(0, columns.size())
                .mapToObj(i -> binder.bind(
                        tuple.children().get(i),
                        columns.get(i).name(),
                        columns.get(i).type()))
                .toList();
        return new Expression(type, scope -> type.assemble(Expression.evaluate(parts, scope)));
    }

    public Column first() {
        return columns.get(0);
    }

    /** Whether it names the values, rather than a range or an element of them. */
    boolean enumerates() {
        return subject != Subject.MAP_ENTRY && (operator == Operator.EQUAL || operator == Operator.IN);
    }

    boolean looksInside() {
        return subject == Subject.MAP_ENTRY || operator.isContains();
    }

    public boolean isServedBy(Index index) {
        if (subject == Subject.TOKEN
                || columns.stream().noneMatch(column -> column.name().equals(index.column()))) {
            return false;
        }
        return switch (index.part()) {
            case VALUE ->
                operator == Operator.EQUAL || (operator.isSlice() && index.isStorageAttached() && hasRangeIndex(index));
            case FULL -> operator == Operator.EQUAL;
            case VALUES -> operator == Operator.CONTAINS;
            case KEYS -> operator == Operator.CONTAINS_KEY;
            case ENTRIES -> subject == Subject.MAP_ENTRY;
        };
    }

    private boolean hasRangeIndex(Index index) {
        Column indexed = Iterables.find(columns, column -> column.name().equals(index.column()));
        return indexed.type() instanceof NativeType simple
                && !simple.isText()
                && simple != NativeType.BOOLEAN
                && simple != NativeType.UUID;
    }

    Filter bind(Scope scope) {
        List<Value> values = operands.apply(scope);
        for (Value value : values) {
            require(value.isPresent(), "Invalid %s value in the restriction on %s", value, first());
            if (subject == Subject.COLUMNS) {
                List<Value> parts = ((TupleType) type).split(value);
                require(
                        parts.size() == columns.size() && !parts.contains(Value.NULL),
                        "The restriction on %s needs a value for each",
                        columns);
            }
        }
        return new Filter(this, values);
    }
}

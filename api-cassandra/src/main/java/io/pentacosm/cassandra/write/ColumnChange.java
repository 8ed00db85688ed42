package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.expression.Accessors;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.function.Functions;
import io.pentacosm.cassandra.function.Overload;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One change to one column. */
record ColumnChange(Column column, Action action) {
    /**
     * The circumstances of a write.
     *
     * @param scope its row is the one from before the write
     * @param seen the cells in which to find the elements of a list
     */
    record Write(Scope scope, ColumnCells seen, long micros, long expiresMillis) {
        Cell cell(Value value) {
            return value.isNull() ? Cell.tombstone(micros) : new Cell(value, micros, expiresMillis);
        }
    }

    @FunctionalInterface
    interface Action {
        void apply(ColumnCells cells, Write write);
    }

    private interface ValueAction {
        void apply(ColumnCells cells, Value value, Write write);
    }

    /** An unset value leaves the column as it is. */
    private static ColumnChange of(Column column, Expression value, ValueAction action) {
        return new ColumnChange(column, (cells, write) -> {
            Value evaluated = value.evaluate(write.scope());
            if (!evaluated.isUnset()) {
                action.apply(cells, evaluated, write);
            }
        });
    }

    static ColumnChange set(Column column, Expression value) {
        require(
                column.type() != NativeType.COUNTER,
                "The counter %s can only be incremented or decremented, not set",
                column);
        return of(column, value, (cells, evaluated, write) -> {
            if (column.type().isMultiCell()) {
                cells.delete(write.micros() - 1);
            }
            cells.add(evaluated, write.micros(), write.expiresMillis());
        });
    }

    static Column columnOf(Term target, Table table) {
        return table.column(
                (target instanceof Term.Name ? target : target.children().get(0)).toString());
    }

    /** Only a conditional update may read the number or text that it adds to. */
    static ColumnChange of(Statement.Assignment assignment, boolean conditional, Binder binder) {
        Column column = columnOf(assignment.target(), binder.table());
        require(!column.isKey(), "The PRIMARY KEY column %s cannot be set", column);
        Term value = assignment.value();
        if (!(assignment.target() instanceof Term.Name)) {
            return setPart(column, assignment.target(), value, binder);
        }
        if (assignment.kind() == Statement.Assignment.Kind.SET) {
            return set(column, binder.bind(value, column.name(), column.type()));
        }
        if (column.type() instanceof CollectionType collection) {
            require(!collection.frozen(), "The frozen collection %s can only be set as a whole", column);
            return onCollection(column, collection, assignment, binder);
        }
        boolean adds = assignment.kind() == Statement.Assignment.Kind.ADD;
        boolean computable = column.type() instanceof NativeType type
                && (type == NativeType.COUNTER || (conditional && (type.isNumber() || (adds && type.isText()))));
        require(
                computable && assignment.kind() != Statement.Assignment.Kind.PREPEND,
                "Invalid operation on the column %s of type %s",
                column,
                column.type());
        return column.type() == NativeType.COUNTER
                ? count(column, binder.bind(value, column.name(), column.type()), adds)
                : compute(column, value, adds, binder);
    }

    private static ColumnChange count(Column column, Expression amount, boolean adds) {
        return of(column, amount, (cells, value, write) -> {
            require(!value.isEmpty(), "The amount for the counter %s cannot be null", column);
            require(adds || value.asLong() != Long.MIN_VALUE, "The amount for the counter %s overflows", column);
            Cell old = cells.at(Value.EMPTY);
            long total = (old.value().isEmpty() ? 0 : old.value().asLong()) + (adds ? value.asLong() : -value.asLong());
            cells.add(Value.ofLong(total), Math.max(write.micros(), old.writeMicros() + 1), Item.NEVER);
        });
    }

    private static ColumnChange compute(Column column, Term operand, boolean adds, Binder binder) {
        Overload.Scalar operator = Functions.operator(
                adds ? "+" : "-", column.type(), binder.table().columns());
        return of(column, binder.bind(operand, column.name(), column.type()), (cells, value, write) -> {
            Value result = operator.apply(
                    List.of(write.scope().row().value(column), value),
                    write.scope().nowMillis());
            if (result.isPresent()) {
                cells.write(Value.EMPTY, write.cell(result));
            }
        });
    }

    private static ColumnChange onCollection(
            Column column, CollectionType type, Statement.Assignment assignment, Binder binder) {
        boolean list = type.kind() == CollectionType.Kind.LIST;
        boolean removes = assignment.kind() == Statement.Assignment.Kind.SUBTRACT;
        CollectionType operandType = removes && !list ? CollectionType.set(type.keyType()) : type;
        Expression operand = binder.bind(assignment.value(), column.name(), operandType);
        if (assignment.kind() == Statement.Assignment.Kind.PREPEND) {
            require(list, "Only a list can be prepended to, unlike %s", column);
            return of(
                    column,
                    operand,
                    (cells, value, write) -> cells.prepend(type.split(value), write.micros(), write.expiresMillis()));
        }
        if (!removes) {
            return of(
                    column, operand, (cells, value, write) -> cells.add(value, write.micros(), write.expiresMillis()));
        }
        return of(column, operand, (cells, value, write) -> {
            Set<Value> removed = Set.copyOf(operandType.split(value));
            Stream<Value> paths = list
                    ? write.seen().live().stream()
                            .filter(entry -> removed.contains(entry.cell().value()))
                            .map(ColumnCells.Entry::path)
                    : removed.stream();
            paths.forEach(path -> cells.write(path, Cell.tombstone(write.micros())));
        });
    }

    static ColumnChange delete(Term target, Binder binder) {
        Column column = columnOf(target, binder.table());
        require(!column.isKey(), "The PRIMARY KEY column %s cannot be deleted", column);
        if (!(target instanceof Term.Name)) {
            Function<Write, Value> path = pathOf(column, target, binder);
            return new ColumnChange(
                    column, (cells, write) -> writeAt(cells, path.apply(write), Cell.tombstone(write.micros())));
        }
        return new ColumnChange(column, (cells, write) -> {
            if (column.type().isMultiCell()) {
                cells.delete(write.micros());
            } else {
                cells.write(Value.EMPTY, Cell.tombstone(write.micros()));
            }
        });
    }

    private static ColumnChange setPart(Column column, Term target, Term value, Binder binder) {
        Function<Write, Value> path = pathOf(column, target, binder);
        Expression part;
        if (column.type() instanceof CollectionType collection) {
            require(
                    collection.kind() != CollectionType.Kind.SET,
                    "The elements of the set %s cannot be set one by one",
                    column);
            part = binder.bind(value, "value(" + column.name() + ")", collection.valueType());
        } else {
            UserType user = (UserType) column.type();
            part = binder.bind(value, target.toString(), user.partType(user.positionOf(((Term.Field) target).name())));
        }
        return of(column, part, (cells, evaluated, write) -> {
            Value at = path.apply(write);
            require(!at.isUnset(), "The position in the list %s cannot be unset", column);
            cells.write(at, write.cell(evaluated));
        });
    }

    private static void writeAt(ColumnCells cells, Value path, Cell cell) {
        if (!path.isUnset()) {
            cells.write(path, cell);
        }
    }

    private static Function<Write, Value> pathOf(Column column, Term target, Binder binder) {
        require(
                column.type().isMultiCell(),
                "Only a collection or user type that is not frozen can be changed in part, unlike %s",
                column);
        if (target instanceof Term.Field field) {
            Value position = Value.ofLong(Accessors.userType(column.type()).positionOf(field.name()));
            return write -> position;
        }
        if (!(column.type() instanceof CollectionType type)) {
            throw invalid("The column " + column + " is not a collection");
        }
        boolean list = type.kind() == CollectionType.Kind.LIST;
        Expression key = binder.bind(
                ((Term.Element) target).key(),
                (list ? "idx(" : "key(") + column.name() + ")",
                list ? NativeType.INT : type.keyType());
        return write -> {
            Value value = key.evaluate(write.scope());
            require(
                    list ? value.isUnset() || !value.isEmpty() : value.isPresent(),
                    "Invalid %s key for %s",
                    value,
                    column);
            if (!list || value.isUnset()) {
                return value;
            }
            List<ColumnCells.Entry> elements = write.seen().live();
            require(
                    value.asLong() >= 0 && value.asLong() < elements.size(),
                    "List index %s out of bound, list has size %s",
                    value.asLong(),
                    elements.size());
            return elements.get((int) value.asLong()).path();
        };
    }
}

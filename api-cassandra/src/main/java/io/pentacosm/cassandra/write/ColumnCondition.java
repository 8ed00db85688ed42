package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Iterables;
import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.syntax.Relation;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import java.util.List;
import java.util.function.Function;

/** One relation of an IF clause. */
record ColumnCondition(
        Column column,
        Function<Scope, Value> actual,
        CqlType type,
        Operator operator,
        Function<Scope, List<Value>> operands) {
    static ColumnCondition of(Relation relation, Binder binder) {
        Term target = relation.target();
        Column column = ColumnChange.columnOf(target, binder.table());
        require(!column.isKey(), "The PRIMARY KEY column %s cannot have a condition", column);
        require(column.type() != NativeType.COUNTER, "A counter cannot have a condition");
        Expression actual = target instanceof Term.Element element
                ? element(column, element.key(), binder)
                : binder.selector(target);
        String place = target instanceof Term.Element ? "value(" + column.name() + ")" : target.toString();
        Operator operator = relation.operator();
        CqlType type = actual.type();
        CqlType operandType = type;
        if (operator.isContains()) {
            boolean key = operator == Operator.CONTAINS_KEY;
            if (!(type instanceof CollectionType collection) || (key && collection.kind() != CollectionType.Kind.MAP)) {
                throw invalid(
                        "Cannot use " + (key ? "CONTAINS KEY" : "CONTAINS") + " on " + target + " of type " + type);
            }
            operandType = key ? collection.keyType() : collection.valueType();
            place = (key ? "key(" : "value(") + place + ")";
        }
        require(
                !operator.isSlice() || !type.containsDuration(),
                "Durations have no order, so %s cannot be compared",
                target);
        if (operator == Operator.IN) {
            return new ColumnCondition(
                    column, actual.body(), type, operator, binder.candidates(relation.value(), place, type));
        }
        Expression operand = binder.bind(relation.value(), place, operandType);
        return new ColumnCondition(column, actual.body(), type, operator, scope -> List.of(operand.evaluate(scope)));
    }

    private static Expression element(Column column, Term keyTerm, Binder binder) {
        if (!(column.type() instanceof CollectionType type) || type.kind() == CollectionType.Kind.SET) {
            throw invalid("A condition can name an element only of a list or map, unlike " + column);
        }
        boolean list = type.kind() == CollectionType.Kind.LIST;
        Expression key = binder.bind(
                keyTerm, (list ? "idx(" : "key(") + column.name() + ")", list ? NativeType.INT : type.keyType());
        return new Expression(type.valueType(), scope -> {
            Value at = key.evaluate(scope);
            require(
                    list ? !at.isEmpty() && at.asLong() >= 0 : at.isPresent(),
                    "Invalid key or position for %s in a condition",
                    column);
            Value collection = scope.row().value(column);
            return list
                    ? Iterables.get(type.split(collection), (int) at.asLong(), Value.NULL)
                    : type.find(collection, at);
        });
    }

    boolean holds(Scope scope) {
        Value value = actual.apply(scope);
        List<Value> candidates = operands.apply(scope);
        require(!candidates.contains(Value.UNSET), "The value in a condition on %s cannot be unset", column);
        return candidates.stream().anyMatch(operand -> holds(value, operand));
    }

    private boolean holds(Value value, Value operand) {
        // Without being frozen, an empty collection has no cells, so it is null.
        if (operand.isNull()
                || (!operator.isContains()
                        && type.isMultiCell()
                        && ((CompositeType) type).split(operand).isEmpty())) {
            require(
                    !operator.isSlice() && !operator.isContains(),
                    "The column %s can be compared with null only by =, != or IN",
                    column);
            return value.isNull() != (operator == Operator.NOT_EQUAL);
        }
        if (operator.isContains()) {
            CollectionType collection = (CollectionType) type;
            boolean key = operator == Operator.CONTAINS_KEY;
            CqlType elementType = key ? collection.keyType() : collection.valueType();
            return (key ? collection.keys(value) : collection.values(value))
                    .stream().anyMatch(element -> elementType.compare(element, operand) == 0);
        }

        return value.isNull() ? operator == Operator.NOT_EQUAL : operator.holds(type.compare(value, operand));
    }
}

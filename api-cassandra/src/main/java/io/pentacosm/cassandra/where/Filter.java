package io.pentacosm.cassandra.where;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.TupleType;
import io.pentacosm.cassandra.type.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A restriction with its values, to test rows against. */
public final class Filter {
    private final Restriction restriction;
    private final List<Value> operands;
    private final Supplier<Set<Value>> candidates;

    Filter(Restriction restriction, List<Value> operands) {
        this.restriction = restriction;
        this.operands = operands;
        this.candidates = Suppliers.memoize(() -> operands.stream()
                .map(value -> SortKeys.of(restriction.type(), value))
                .collect(Collectors.toSet()));
    }

    public Restriction restriction() {
        return restriction;
    }

    public List<Value> operands() {
        return operands;
    }

    /** Each operand as one value for each of the restriction's columns. */
    List<List<Value>> tuples() {
        return Lists.transform(
                operands,
                value -> restriction.subject() == Restriction.Subject.COLUMNS
                        ? ((TupleType) restriction.type()).split(value)
                        : List.of(value));
    }

    boolean matches(Row row, Columns columns) {
        Value value = switch (restriction.subject()) {
            case COLUMN -> row.value(restriction.first());
            case MAP_ENTRY -> collection().find(row.value(restriction.first()), operands.get(1));
            case COLUMNS -> Parts.write(row.values(restriction.columns()));
            case TOKEN -> Value.ofLong(columns.token(row.values(restriction.columns())));
        };
        if (value.isNull()) {
            return false;
        }
        return switch (restriction.operator()) {
            case IN -> candidates.get().contains(SortKeys.of(restriction.type(), value));
            case CONTAINS -> collection().values(value).stream().anyMatch(this::holdsFor);
            case CONTAINS_KEY -> collection().keys(value).stream().anyMatch(this::holdsFor);
            default -> holdsFor(value);
        };
    }

    private boolean holdsFor(Value value) {
        return restriction.operator().holds(restriction.type().compare(value, operands.get(0)));
    }

    private CollectionType collection() {
        return (CollectionType) restriction.first().type();
    }
}

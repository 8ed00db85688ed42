package io.pentacosm.cassandra.type;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A tuple, which is always frozen. */
public record TupleType(List<CqlType> parameters) implements FieldsType {
    public TupleType {
        parameters = parameters.stream().map(CqlType::freeze).toList();
    }

    @Override
    public boolean sameShape(CompositeType other) {
        return other instanceof TupleType;
    }

    @Override
    public String toString() {
        return parameters.stream().map(Object::toString).collect(joining(", ", "frozen<tuple<", ">>"));
    }
}

package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.require;

import java.util.List;

/** A tuple or user type: fields by position, of which a value may leave the last ones out. */
public sealed interface FieldsType extends CompositeType permits TupleType, UserType {
    @Override
    default CqlType partType(int index) {
        require(
                index < parameters().size(),
                "A value of %s has only %s fields",
                this,
                parameters().size());
        return parameters().get(index);
    }

    @Override
    default List<Value> split(Value value) {
        return Parts.read(value.buffer());
    }

    @Override
    default Value join(List<Value> parts) {
        return Parts.write(parts);
    }

    @Override
    default Value assemble(List<Value> parts) {
        require(parts.stream().noneMatch(Value::isUnset), "A field of %s cannot be unset", this);
        return join(parts);
    }

    default Value field(Value value, int index) {
        List<Value> fields = split(value);
        return index < fields.size() ? fields.get(index) : Value.NULL;
    }
}

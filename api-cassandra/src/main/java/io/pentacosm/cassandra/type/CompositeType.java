package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A type whose values are made of other values. A map's parts are its keys and values, alternating. */
public sealed interface CompositeType extends CqlType permits CollectionType, FieldsType, VectorType {
    /** The types that this one is declared with. */
    List<CqlType> parameters();

    CqlType partType(int index);

    /** Throws {@link BufferUnderflowException} on malformed bytes, which {@link #validate} has ruled out. */
    List<Value> split(Value value);

    Value join(List<Value> parts);

    /** Makes a value of parts that are valid themselves, refusing a combination that is not. */
    Value assemble(List<Value> parts);

    @Override
    default Value validate(Value value) {
        if (!value.isPresent()) {
            return value;
        }
        try {
            List<Value> parts = new ArrayList<>(split(value));
            for (int i = 0; i < parts.size(); i++) {
                parts.set(i, partType(i).validate(parts.get(i)));
            }
            return assemble(parts);
        } catch (BufferUnderflowException malformed) {
            throw invalid("These " + value.length() + " bytes are not a valid " + this + " value");
        }
    }

    @Override
    default boolean contains(Predicate<CqlType> test) {
        return test.test(this) || parameters().stream().anyMatch(parameter -> parameter.contains(test));
    }

    @Override
    default boolean accepts(CqlType other) {
        if (!(other instanceof CompositeType composite) || !sameShape(composite)) {
            return false;
        }
        List<CqlType> theirs = composite.parameters();
        return theirs.size() <= parameters().size()
                && IntStream.range(0, theirs.size())
                        .allMatch(i -> parameters().get(i).accepts(theirs.get(i)));
    }

    /** Whether the two types differ at most in their parameters and in being frozen. */
    boolean sameShape(CompositeType other);
}

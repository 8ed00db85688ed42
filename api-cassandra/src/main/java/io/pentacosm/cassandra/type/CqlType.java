package io.pentacosm.cassandra.type;

import java.util.function.Predicate;

/** A CQL type. {@code toString} spells it as CQL does. */
public sealed interface CqlType permits NativeType, CompositeType {
    /** Checks a value from a client and gives its canonical form, in which sets and maps are sorted. */
    Value validate(Value value);

    /** Whether each element is a cell of its own, with its own write time. */
    default boolean isMultiCell() {
        return false;
    }

    /** This type as one cell. */
    default CqlType freeze() {
        return this;
    }

    /** Whether this type, or one inside it, passes the test. */
    default boolean contains(Predicate<CqlType> test) {
        return test.test(this);
    }

    default boolean containsDuration() {
        return contains(type -> type == NativeType.DURATION);
    }

    /** Whether every value of the other type is, byte for byte, a value of this one. */
    boolean accepts(CqlType other);

    /** The order of clustering columns and of set elements. */
    default int compare(Value left, Value right) {
        return SortKeys.of(this, left).compareTo(SortKeys.of(this, right));
    }
}

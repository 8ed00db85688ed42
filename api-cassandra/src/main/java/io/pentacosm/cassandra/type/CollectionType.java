package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A list, set or map. */
public record CollectionType(Kind kind, List<CqlType> parameters, boolean frozen) implements CompositeType {
    public enum Kind {
        LIST,
        SET,
        MAP
    }

    public static CollectionType list(CqlType element) {
        return new CollectionType(Kind.LIST, List.of(element.freeze()), false);
    }

    public static CollectionType set(CqlType element) {
        return new CollectionType(Kind.SET, List.of(element.freeze()), false);
    }

    public static CollectionType map(CqlType key, CqlType value) {
        return new CollectionType(Kind.MAP, List.of(key.freeze(), value.freeze()), false);
    }

    /** The type of a map's keys, or of a list's or set's elements. */
    public CqlType keyType() {
        return parameters.get(0);
    }

    /** The type of a map's values, or of a list's or set's elements. */
    public CqlType valueType() {
        return parameters.get(parameters.size() - 1);
    }

    public List<Value> keys(Value collection) {
        return everyPart(collection, 0);
    }

    public List<Value> values(Value collection) {
        return everyPart(collection, parameters.size() - 1);
    }

    private List<Value> everyPart(Value collection, int offset) {
        return Lists.partition(split(collection), parameters.size()).stream()
                .map(entry -> entry.get(offset))
                .toList();
    }

    /** A map's value for the key, or a set's element equal to it; null where there is none. */
    public Value find(Value collection, Value key) {
        for (List<Value> entry : Lists.partition(split(collection), parameters.size())) {
            if (keyType().compare(entry.get(0), key) == 0) {
                return entry.get(entry.size() - 1);
            }
        }
        return Value.NULL;
    }

    @Override
    public CqlType partType(int index) {
        return parameters.get(index % parameters.size());
    }

    @Override
    public List<Value> split(Value value) {
        if (value.isEmpty()) {
            return List.of();
        }
        ByteBuffer source = value.buffer();
        long count = source.getInt();
        List<Value> parts = Parts.read(source);
        if (parts.size() != count * parameters.size()) {
            throw new BufferUnderflowException();
        }
        return parts;
    }

    @Override
    public Value join(List<Value> parts) {
        return Parts.write(Ints.toByteArray(parts.size() / parameters.size()), parts);
    }

    @Override
    public Value assemble(List<Value> parts) {
        require(parts.stream().allMatch(Value::isPresent), "A collection cannot hold null or unset values");
        if (kind == Kind.LIST) {
            return join(parts);
        }
        SortedMap<Value, List<Value>> sorted = new TreeMap<>();
        for (List<Value> entry : Lists.partition(parts, parameters.size())) {
            sorted.put(SortKeys.of(keyType(), entry.get(0)), entry);
        }
        return join(sorted.values().stream().flatMap(List::stream).toList());
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public CollectionType freeze() {
        return new CollectionType(kind, parameters, true);
    }

    @Override
    public boolean sameShape(CompositeType other) {
        return other instanceof CollectionType collection && collection.kind == kind;
    }

    @Override
    public String toString() {
        String name = Ascii.toLowerCase(kind.name())
                + parameters.stream().map(Object::toString).collect(joining(", ", "<", ">"));
        return frozen ? "frozen<" + name + ">" : name;
    }
}

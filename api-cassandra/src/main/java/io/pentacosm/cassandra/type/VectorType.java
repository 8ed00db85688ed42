package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A fixed number of elements. Those of varying width each follow their length. */
public record VectorType(CqlType element, int dimension) implements CompositeType {
    /** Cassandra writes a length before these too, although it never varies. */
    private static final Set<NativeType> WITH_LENGTH =
            Set.of(NativeType.TINYINT, NativeType.SMALLINT, NativeType.DATE, NativeType.TIME, NativeType.COUNTER);

    @Override
    public List<CqlType> parameters() {
        return List.of(element);
    }

    @Override
    public CqlType partType(int index) {
        return element;
    }

    @Override
    public List<Value> split(Value value) {
        ByteBuffer source = value.buffer();
        int width = fixedWidth(element);
        List<Value> parts = new ArrayList<>();
        while (source.hasRemaining()) {
            parts.add(Value.read(source, width > 0 ? width : Ints.saturatedCast(Vints.readUnsigned(source))));
        }
        return parts;
    }

    @Override
    public Value join(List<Value> parts) {
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        boolean varies = fixedWidth(element) == 0;
        for (Value part : parts) {
            if (varies) {
                Vints.writeUnsigned(part.length(), target);
            }
            target.writeBytes(part.bytes());
        }
        return Value.of(target.toByteArray());
    }

    @Override
    public Value assemble(List<Value> parts) {
        require(parts.size() == dimension, "A value of %s needs %s elements, not %s", this, dimension, parts.size());
        boolean varies = fixedWidth(element) == 0;
        require(
                parts.stream().allMatch(part -> varies ? part.isPresent() : !part.isEmpty()),
                "A vector cannot hold null, unset or empty values");
        return join(parts);
    }

    private static int fixedWidth(CqlType type) {
        if (type instanceof VectorType vector) {
            return Ints.saturatedCast((long) fixedWidth(vector.element) * vector.dimension);
        }
        return type instanceof NativeType simple && !WITH_LENGTH.contains(simple) ? simple.width() : 0;
    }

    @Override
    public boolean sameShape(CompositeType other) {
        return other instanceof VectorType vector && vector.dimension == dimension;
    }

    @Override
    public String toString() {
        return "vector<" + element + ", " + dimension + ">";
    }
}

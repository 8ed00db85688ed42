package io.pentacosm.gremlin.wire;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.ClassSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.SimpleTypeSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one GraphBinary request. TinkerPop's reader allocates whatever length a message claims, so this looks at each
 * length first. Everything counted takes at least a byte, so in an honest message all the lengths together stay within
 * its size.
 */
final class BoundedBinaryReader extends GraphBinaryReader {
    private static final Set<DataType> STARTING_WITH_LENGTH = EnumSet.of(
            DataType.STRING,
            DataType.LIST,
            DataType.SET,
            DataType.MAP,
            DataType.BULKSET,
            DataType.BYTEBUFFER,
            DataType.BIGINTEGER,
            DataType.INETADDRESS);

    /** In these, a name is followed by a count of arguments. */
    private static final Set<DataType> WITH_ARGUMENTS = EnumSet.of(DataType.BYTECODE, DataType.P, DataType.TEXTP);

    private static final Set<DataType> ONLY_IN_RESULTS =
            EnumSet.of(DataType.GRAPH, DataType.TREE, DataType.METRICS, DataType.TRAVERSALMETRICS, DataType.CUSTOM);

    private final TypeSerializerRegistry types;
    private long unclaimedBytes;
    private int depth;
    private DataType enclosing = DataType.MAP;

    BoundedBinaryReader(TypeSerializerRegistry types, int messageBytes) {
        super(types);
        this.types = types;
        this.unclaimedBytes = messageBytes;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is TinkerPop's.
    public <T> @Nullable T read(Buffer buffer) throws IOException {
        int code = Byte.toUnsignedInt(buffer.readByte());
        DataType type = DataType.get(code);
        if (type == null || ONLY_IN_RESULTS.contains(type)) {
            throw new IOException("A request cannot hold a value of type 0x" + Integer.toHexString(code));
        }
        if (type == DataType.UNSPECIFIED_NULL) {
            buffer.readByte();
            return null;
        }
        TypeSerializer<T> serializer = types.getSerializer(type);
        return read(buffer, serializer, true);
    }

    @Override
    public <T> @Nullable T readValue(Buffer buffer, Class<T> type, boolean nullable) throws IOException {
        T value = read(buffer, types.getSerializer(type), nullable);
        if (type == String.class && WITH_ARGUMENTS.contains(enclosing)) {
            claimNextLength(buffer);
        }
        return value;
    }

    private <T> @Nullable T read(Buffer buffer, TypeSerializer<T> serializer, boolean nullable) throws IOException {
        if (nullable && (buffer.readByte() & 1) == 1) {
            return null;
        }
        if (STARTING_WITH_LENGTH.contains(serializer.getDataType())) {
            claimNextLength(buffer);
        }
        if (++depth > RequestValues.MAX_NESTING) {
            throw new IOException("Values nest more than " + RequestValues.MAX_NESTING + " levels deep");
        }
        DataType outer = enclosing;
        enclosing = serializer.getDataType();
        T value = serializer.readValue(buffer, this, false);
        enclosing = outer;
        depth--;
        return value;
    }

    private void claimNextLength(Buffer buffer) throws IOException {
        int start = buffer.readerIndex();
        int length = buffer.readInt();
        buffer.readerIndex(start);
        unclaimedBytes -= length;
        if (length < 0 || unclaimedBytes < 0) {
            throw new IOException("The length " + length + " does not fit in the message");
        }
    }

    static TypeSerializerRegistry.Builder types() {
        return TypeSerializerRegistry.build()
                .add(Class.class, new ClassSerializer() {
                    @Override
                    protected Class<?> readValue(Buffer buffer, GraphBinaryReader context) throws IOException {
                        return RequestValues.classNamed(context.readValue(buffer, String.class, false));
                    }
                })
                .add(Order.class, new OrderSerializer());
    }

    private static final class OrderSerializer extends SimpleTypeSerializer<Order> {
        OrderSerializer() {
            super(DataType.ORDER);
        }

        @Override
        protected Order readValue(Buffer buffer, GraphBinaryReader context) throws IOException {
            return Order.valueOf(RequestValues.orderName(context.read(buffer)));
        }

        @Override
        protected void writeValue(Order order, Buffer buffer, GraphBinaryWriter context) throws IOException {
            context.write(order.name(), buffer);
        }
    }
}

package io.pentacosm.cassandra.type;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The layout that collections, tuples and user types share: each part follows its length, which is -1 for null. */
public final class Parts {
    private Parts() {}

    public static List<Value> read(ByteBuffer source) {
        List<Value> parts = new ArrayList<>();
        while (source.hasRemaining()) {
            int length = source.getInt();
            parts.add(length < 0 ? Value.NULL : Value.read(source, length));
        }
        return parts;
    }

    public static Value write(List<Value> parts) {
        return write(new byte[0], parts);
    }

    static Value write(byte[] header, List<Value> parts) {
        int size = header.length;
        for (Value part : parts) {
            size = Math.addExact(size, 4 + part.length());
        }
        ByteBuffer target = ByteBuffer.allocate(size).put(header);
        for (Value part : parts) {
            target.putInt(part.isNull() ? -1 : part.length()).put(part.bytes());
        }
        return Value.of(target.array());
    }
}

package io.pentacosm.cassandra.select;

import com.google.common.hash.Hashing;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import java.nio.BufferUnderflowException;
import java.util.List;

/** The parts of a paging state, with a checksum that tells a damaged or foreign one from ours. */
public final class Tokens {
    private Tokens() {}

    public static Value seal(List<Value> parts) {
        Value body = Parts.write(parts);
        return Parts.write(List.of(body, checksum(body)));
    }

    public static List<Value> open(Value token, int size) {
        List<Value> sealed = split(token, 2);
        if (!sealed.get(1).equals(checksum(sealed.get(0)))) {
            throw malformed();
        }
        return split(sealed.get(0), size);
    }

    public static List<Value> split(Value token, int size) {
        try {
            List<Value> parts = Parts.read(token.buffer());
            if (parts.size() == size) {
                return parts;
            }
        } catch (BufferUnderflowException cut) {
            throw malformed();
        }
        throw malformed();
    }

    public static int count(Value part) {
        if (part.length() != Integer.BYTES || part.asLong() < 0) {
            throw malformed();
        }
        return (int) part.asLong();
    }

    public static CqlException malformed() {
        return CqlException.protocol("Invalid value for the paging state");
    }

    private static Value checksum(Value body) {
        return Value.ofInt(Hashing.crc32c().hashBytes(body.bytes()).asInt());
    }
}

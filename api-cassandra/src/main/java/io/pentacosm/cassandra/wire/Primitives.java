package io.pentacosm.cassandra.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.PrimitiveCodec;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.google.common.base.Utf8;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.type.Value;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The protocol's primitive types on heap buffers. A length from the client is checked before anything is allocated for it. */
final class Primitives implements PrimitiveCodec<ByteBuffer> {
    private static final int UNSET_LENGTH = -2;

    @Override
    public ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size);
    }

    @Override
    public void release(ByteBuffer buffer) {}

    /** The codec asks only of buffers that the compressor made, which are ready to be read. */
    @Override
    public int sizeOf(ByteBuffer buffer) {
        return buffer.remaining();
    }

    @Override
    public ByteBuffer concat(ByteBuffer header, ByteBuffer body) {
        return ByteBuffer.allocate(header.position() + body.remaining())
                .put(header.flip())
                .put(body);
    }

    @Override
    public void markReaderIndex(ByteBuffer source) {
        source.mark();
    }

    @Override
    public void resetReaderIndex(ByteBuffer source) {
        source.reset();
    }

    @Override
    public byte readByte(ByteBuffer source) {
        return source.get();
    }

    @Override
    public int readInt(ByteBuffer source) {
        return source.getInt();
    }

    @Override
    public int readInt(ByteBuffer source, int offset) {
        return source.getInt(source.position() + offset);
    }

    @Override
    public InetAddress readInetAddr(ByteBuffer source) {
        throw new UnsupportedOperationException("No request holds an address");
    }

    @Override
    public long readLong(ByteBuffer source) {
        return source.getLong();
    }

    @Override
    public int readUnsignedShort(ByteBuffer source) {
        return source.getChar();
    }

    @Override
    public @Nullable ByteBuffer readBytes(ByteBuffer source) {
        int length = source.getInt();
        if (length < 0) {
            return length == UNSET_LENGTH ? ProtocolConstants.UNSET_VALUE : null;
        }
        return readRetainedSlice(source, length);
    }

    @Override
    public byte[] readShortBytes(ByteBuffer source) {
        return Value.read(source, source.getChar()).bytes();
    }

    @Override
    public String readString(ByteBuffer source) {
        return text(readShortBytes(source));
    }

    @Override
    public String readLongString(ByteBuffer source) {
        return text(Value.read(source, source.getInt()).bytes());
    }

    private static String text(byte[] bytes) {
        if (!Utf8.isWellFormed(bytes)) {
            throw CqlException.protocol("A string is not valid UTF-8");
        }
        return new String(bytes, UTF_8);
    }

    @Override
    public ByteBuffer readRetainedSlice(ByteBuffer source, int length) {
        ByteBuffer slice = source.slice(source.position(), length);
        source.position(source.position() + length);
        return slice;
    }

    @Override
    public void updateCrc(ByteBuffer source, CRC32 crc) {
        crc.update(source.duplicate());
    }

    @Override
    public void writeByte(byte value, ByteBuffer target) {
        target.put(value);
    }

    @Override
    public void writeInt(int value, ByteBuffer target) {
        target.putInt(value);
    }

    @Override
    public void writeInetAddr(InetAddress address, ByteBuffer target) {
        target.put((byte) address.getAddress().length).put(address.getAddress());
    }

    @Override
    public void writeLong(long value, ByteBuffer target) {
        target.putLong(value);
    }

    @Override
    public void writeUnsignedShort(int value, ByteBuffer target) {
        target.putChar((char) value);
    }

    @Override
    public void writeString(String text, ByteBuffer target) {
        writeShortBytes(text.getBytes(UTF_8), target);
    }

    @Override
    public void writeLongString(String text, ByteBuffer target) {
        writeBytes(text.getBytes(UTF_8), target);
    }

    @Override
    public void writeBytes(@Nullable ByteBuffer bytes, ByteBuffer target) {
        if (bytes == null) {
            target.putInt(-1);
        } else {
            target.putInt(bytes.remaining()).put(bytes.duplicate());
        }
    }

    @Override
    public void writeBytes(byte[] bytes, ByteBuffer target) {
        target.putInt(bytes.length).put(bytes);
    }

    @Override
    public void writeShortBytes(byte[] bytes, ByteBuffer target) {
        target.putChar((char) bytes.length).put(bytes);
    }
}

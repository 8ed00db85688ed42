package io.pentacosm.cassandra.wire;

import com.datastax.oss.protocol.internal.Compressor;
import io.pentacosm.cassandra.error.CqlException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;

/** A compressed body: its original length, then one LZ4 block. The pure Java codec checks every bound. */
record Lz4(int maxBodyBytes) implements Compressor<ByteBuffer> {
    static final String NAME = "lz4";

    @Override
    public String algorithm() {
        return NAME;
    }

    /** The body has just been written, so it ends at its position. */
    @Override
    public ByteBuffer compress(ByteBuffer body) {
        ByteBuffer block = compressWithoutLength(body);
        return ByteBuffer.allocate(Integer.BYTES + block.remaining())
                .putInt(body.position())
                .put(block)
                .flip();
    }

    @Override
    public ByteBuffer compressWithoutLength(ByteBuffer body) {
        return ByteBuffer.wrap(
                LZ4Factory.safeInstance().fastCompressor().compress(body.array(), body.arrayOffset(), body.position()));
    }

    @Override
    public ByteBuffer decompress(ByteBuffer source) {
        return decompressWithoutLength(source, source.getInt());
    }

    @Override
    public ByteBuffer decompressWithoutLength(ByteBuffer source, int length) {
        if (length > maxBodyBytes) {
            throw CqlException.protocol("The body is larger than " + maxBodyBytes + " bytes once it is decompressed");
        }
        return ByteBuffer.wrap(LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(source.array(), source.arrayOffset() + source.position(), source.remaining(), length));
    }
}

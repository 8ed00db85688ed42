package io.pentacosm.nosql.hybridrow;

import io.netty.buffer.ByteBuf;

/** Lengths and path tokens: seven bits a byte, lowest first, with the high bit set while more follow. */
final class Varints {
    private static final int BITS = 7;
    private static final int MORE = 0x80;
    private static final int MAX_BYTES = 4;

    private Varints() {}

    static int read(ByteBuf in) {
        int value = 0;
        for (int index = 0; index < MAX_BYTES; index++) {
            int next = in.readUnsignedByte();
            value |= (next & ~MORE) << (BITS * index);
            if (next < MORE) {
                return value;
            }
        }
        throw Layout.malformed("a length is too large");
    }

    static void write(int value, ByteBuf out) {
        int rest = value;
        for (; rest >= MORE; rest >>>= BITS) {
            out.writeByte(rest | MORE);
        }
        out.writeByte(rest);
    }
}

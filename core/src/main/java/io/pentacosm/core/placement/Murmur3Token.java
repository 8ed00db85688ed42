package io.pentacosm.core.placement;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Cassandra's token: the first half of MurmurHash3 x64 128, but with the trailing bytes taken as signed, which is why no
 * library's Murmur3 will do.
 */
public final class Murmur3Token {
    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;
    private static final int BLOCK = 16;

    private Murmur3Token() {}

    /** From -2^63 + 1 to 2^63 - 1; only the empty key has the token -2^63. */
    public static long of(byte[] key) {
        if (key.length == 0) {
            return Long.MIN_VALUE;
        }
        ByteBuffer in = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
        long first = 0;
        long second = 0;
        while (in.remaining() >= BLOCK) {
            first = (Long.rotateLeft(first ^ mixFirst(in.getLong()), 27) + second) * 5 + 0x52dce729;
            second = (Long.rotateLeft(second ^ mixSecond(in.getLong()), 31) + first) * 5 + 0x38495ab5;
        }
        first ^= mixFirst(signedTail(in)) ^ key.length;
        second ^= mixSecond(signedTail(in)) ^ key.length;
        first += second;
        second += first;
        long token = avalanche(first) + avalanche(second);
        return token == Long.MIN_VALUE ? Long.MAX_VALUE : token;
    }

    private static long signedTail(ByteBuffer in) {
        long word = 0;
        for (int shift = 0; shift < Long.SIZE && in.hasRemaining(); shift += Byte.SIZE) {
            word ^= (long) in.get() << shift;
        }
        return word;
    }

    private static long mixFirst(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixSecond(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long avalanche(long state) {
        long mixed = (state ^ state >>> 33) * 0xff51afd7ed558ccdL;
        mixed = (mixed ^ mixed >>> 33) * 0xc4ceb9fe1a85ec53L;
        return mixed ^ mixed >>> 33;
    }
}

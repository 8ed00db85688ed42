package io.pentacosm.core.value;

import java.util.Arrays;
import java.util.Comparator;

/** Byte strings in unsigned order, which is the order of every stored key. */
public final class Bytes {
    public static final Comparator<byte[]> ORDER = Arrays::compareUnsigned;

    private Bytes() {}

    public static byte[] concat(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    /** The least string above this one. */
    public static byte[] justAfter(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    /** The least string above all that start with the prefix, which must hold a byte below 0xFF. */
    public static byte[] afterPrefix(byte[] prefix) {
        int last = prefix.length - 1;
        while (prefix[last] == (byte) 0xFF) {
            last--;
        }
        byte[] after = Arrays.copyOf(prefix, last + 1);
        after[last]++;
        return after;
    }

    public static boolean startsWith(byte[] key, byte[] prefix) {
        return key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
    }

    /** Reads what {@link ByteBuilder#putUnsigned} wrote. */
    public static long unsigned(byte[] bytes, int offset, int width) {
        long number = 0;
        for (int i = offset; i < offset + width; i++) {
            number = number << 8 | (bytes[i] & 0xFF);
        }
        return number;
    }
}

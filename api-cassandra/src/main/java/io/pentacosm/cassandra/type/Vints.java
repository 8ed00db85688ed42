package io.pentacosm.cassandra.type;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** The protocol's variable-length integers: the leading ones of the first byte count the bytes that follow. */
final class Vints {
    private Vints() {}

    static long readUnsigned(ByteBuffer source) {
        int first = source.get() & 0xFF;
        int following = Integer.numberOfLeadingZeros(~first & 0xFF) - 24;
        long number = first & (0xFF >> following);
        for (int i = 0; i < following; i++) {
            number = number << 8 | (source.get() & 0xFF);
        }
        return number;
    }

    static void writeUnsigned(long number, ByteArrayOutputStream target) {
        int following = Math.min(8, (63 - Long.numberOfLeadingZeros(number | 1)) / 7);
        long leading = following == 8 ? 0 : number >>> (8 * following);
        target.write((int) leading | ~(0xFF >> following));
        for (int i = following - 1; i >= 0; i--) {
            target.write((int) (number >>> (8 * i)));
        }
    }

    static long readSigned(ByteBuffer source) {
        long zigZag = readUnsigned(source);
        return (zigZag >>> 1) ^ -(zigZag & 1);
    }

    static void writeSigned(long number, ByteArrayOutputStream target) {
        writeUnsigned((number << 1) ^ (number >> 63), target);
    }
}

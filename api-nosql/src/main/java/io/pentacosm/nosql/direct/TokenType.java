package io.pentacosm.nosql.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.CorruptedFrameException;

/** The types of a token's value. Numbers are little-endian; text and bytes follow their length. */
enum TokenType {
    BYTE(0x00, 1, false),
    UNSIGNED_SHORT(0x01, 2, false),
    UNSIGNED_INT(0x02, 4, false),
    INT(0x03, 4, false),
    UNSIGNED_LONG(0x04, 8, false),
    LONG(0x05, 8, false),
    GUID(0x06, 16, false),
    SHORT_STRING(0x07, 1, true),
    STRING(0x08, 2, true),
    LONG_STRING(0x09, 4, true),
    SHORT_BYTES(0x0A, 1, true),
    BYTES(0x0B, 2, true),
    LONG_BYTES(0x0C, 4, true),
    FLOAT(0x0D, 4, false),
    DOUBLE(0x0E, 8, false);

    private static final TokenType[] BY_CODE = values();

    private final int code;
    private final int width;
    private final boolean sized;

    /** The width is the value's own, or that of its length if it is sized. */
    TokenType(int code, int width, boolean sized) {
        this.code = code;
        this.width = width;
        this.sized = sized;
    }

    static TokenType of(int code) {
        if (code >= BY_CODE.length) {
            throw new CorruptedFrameException("A token has the unknown type " + code);
        }
        return BY_CODE[code];
    }

    /** Takes a value's bytes, without their length. */
    ByteBuf readValue(ByteBuf in) {
        long length = !sized
                ? width
                : width == 1 ? in.readUnsignedByte() : width == 2 ? in.readUnsignedShortLE() : in.readUnsignedIntLE();
        if (length > in.readableBytes()) {
            throw new CorruptedFrameException("A token runs past the end of its frame");
        }
        return in.readSlice((int) length);
    }

    /** Writes a token of this type, with a value that is given as a header's text. */
    void write(int id, String text, ByteBuf out) {
        out.writeShortLE(id).writeByte(code);
        switch (this) {
            case BYTE -> out.writeByte(Integer.parseInt(text));
            case UNSIGNED_INT -> out.writeIntLE((int) Long.parseLong(text));
            case LONG -> out.writeLongLE(Long.parseLong(text));
            case DOUBLE -> out.writeDoubleLE(Double.parseDouble(text));
            case SHORT_STRING, STRING -> writeString(text.getBytes(UTF_8), out);
            default -> throw new IllegalStateException("No reply has a token of the type " + this);
        }
    }

    private void writeString(byte[] utf8, ByteBuf out) {
        if (utf8.length >= 1 << (width * Byte.SIZE)) {
            throw new IllegalArgumentException("A header of " + utf8.length + " bytes does not fit a token");
        }
        (width == 1 ? out.writeByte(utf8.length) : out.writeShortLE(utf8.length)).writeBytes(utf8);
    }
}

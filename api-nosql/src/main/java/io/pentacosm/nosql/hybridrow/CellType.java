package io.pentacosm.nosql.hybridrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.Arrays;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The types of a row's values. A sparse cell starts with its type's code, which is all that a boolean has. */
public enum CellType {
    BOOLEAN(3),
    INT32(7),
    UINT32(11),
    FLOAT64(16),
    UTF8(20),
    BINARY(21);

    private static final int FALSE_CODE = 2;

    private final int code;

    CellType(int code) {
        this.code = code;
    }

    /** The value of a sparse cell that has this code. */
    static BsonValue read(int code, ByteBuf in) {
        if (code == FALSE_CODE) {
            return BsonBoolean.FALSE;
        }
        return Arrays.stream(values())
                .filter(type -> type.code == code)
                .findFirst()
                .orElseThrow(() -> Layout.malformed("a value has the type " + code))
                .read(in);
    }

    int codeOf(BsonValue value) {
        return value.equals(BsonBoolean.FALSE) ? FALSE_CODE : code;
    }

    /** The room that a fixed column of this type takes, whether or not it has a value. */
    int fixedBytes() {
        return this == FLOAT64 ? Double.BYTES : Integer.BYTES;
    }

    BsonValue read(ByteBuf in) {
        return switch (this) {
            case BOOLEAN -> BsonBoolean.TRUE;
            case INT32, UINT32 -> new BsonInt32(in.readIntLE());
            case FLOAT64 -> new BsonDouble(in.readDoubleLE());
            case UTF8 -> new BsonString(in.readSlice(Varints.read(in)).toString(UTF_8));
            case BINARY -> new BsonBinary(ByteBufUtil.getBytes(in.readSlice(Varints.read(in))));
        };
    }

    void write(BsonValue value, ByteBuf out) {
        switch (this) {
            case BOOLEAN -> {}
            case INT32, UINT32 -> out.writeIntLE(value.asInt32().getValue());
            case FLOAT64 -> out.writeDoubleLE(value.asDouble().getValue());
            case UTF8 -> writeSized(value.asString().getValue().getBytes(UTF_8), out);
            case BINARY -> writeSized(value.asBinary().getData(), out);
        }
    }

    private static void writeSized(byte[] bytes, ByteBuf out) {
        Varints.write(bytes.length, out);
        out.writeBytes(bytes);
    }
}

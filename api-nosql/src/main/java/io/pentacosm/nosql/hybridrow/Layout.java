package io.pentacosm.nosql.hybridrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.BitSet;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * One schema's rows. A row is its version and schema id, a bit for each fixed and variable column that tells whether it
 * has a value, the fixed columns, the variable columns that are present, and then sparse cells up to the row's end.
 */
public final class Layout {
    /** The first byte of every row, and so of every stream. */
    public static final byte VERSION = (byte) 0x81;

    /** A column that may be without a value. */
    public record Column(String name, CellType type) {}

    private final int schemaId;
    private final int fixedCount;
    private final int flaggedCount;
    private final List<Column> columns;

    public Layout(int schemaId, List<Column> fixed, List<Column> variable, List<Column> sparse) {
        this.schemaId = schemaId;
        fixedCount = fixed.size();
        flaggedCount = fixed.size() + variable.size();
        columns = ImmutableList.<Column>builder()
                .addAll(fixed)
                .addAll(variable)
                .addAll(sparse)
                .build();
    }

    /** The row's values by their names. */
    public BsonDocument read(byte[] row) {
        ByteBuf in = Unpooled.wrappedBuffer(row);
        try {
            if (in.readByte() != VERSION || in.readIntLE() != schemaId) {
                throw malformed("a row has another schema than " + schemaId);
            }
            BsonDocument values = readFlagged(in);
            while (in.isReadable()) {
                int code = in.readUnsignedByte();
                values.put(readPath(in), CellType.read(code, in));
            }
            return values;
        } catch (IndexOutOfBoundsException e) {
            throw malformed("a row ends too soon");
        }
    }

    public byte[] write(BsonDocument values) {
        ByteBuf out = Unpooled.buffer().writeByte(VERSION).writeIntLE(schemaId);
        int flags = out.writerIndex();
        out.writeZero(flagBytes());
        for (int index = 0; index < columns.size(); index++) {
            CellType type = columns.get(index).type();
            BsonValue value = values.get(columns.get(index).name());
            if (value == null) {
                out.writeZero(index < fixedCount ? type.fixedBytes() : 0);
                continue;
            }
            if (index < flaggedCount) {
                int at = flags + index / Byte.SIZE;
                out.setByte(at, out.getByte(at) | (1 << (index % Byte.SIZE)));
            } else {
                Varints.write(index + 1, out.writeByte(type.codeOf(value)));
            }
            type.write(value, out);
        }
        return ByteBufUtil.getBytes(out);
    }

    static NoSqlException malformed(String fault) {
        return NoSqlException.badRequest("The HybridRow body is not valid: " + fault + ".");
    }

    private BsonDocument readFlagged(ByteBuf in) {
        BitSet present = BitSet.valueOf(ByteBufUtil.getBytes(in.readSlice(flagBytes())));
        BsonDocument values = new BsonDocument();
        for (int index = 0; index < flaggedCount; index++) {
            Column column = columns.get(index);
            if (present.get(index)) {
                values.put(column.name(), column.type().read(in));
            } else if (index < fixedCount) {
                in.skipBytes(column.type().fixedBytes());
            }
        }
        return values;
    }

    /** Token 0 is the empty name and the columns follow it. A greater token gives the length of a name that follows. */
    private String readPath(ByteBuf in) {
        int token = Varints.read(in);
        if (token > columns.size()) {
            return in.readSlice(token - columns.size() - 1).toString(UTF_8);
        }
        return token == 0 ? "" : columns.get(token - 1).name();
    }

    private int flagBytes() {
        return (flaggedCount + Byte.SIZE - 1) / Byte.SIZE;
    }
}

package io.pentacosm.nosql.hybridrow;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** RecordIO: segments, each a header row and then records, each of those a row with a length and a checksum before it. */
public final class RecordStream {
    private static final int SEGMENT_SCHEMA = 2147473648;
    private static final int RECORD_SCHEMA = 2147473649;

    /** The version, the schema id, the flag of the length, and the length, which counts all of these too. */
    private static final int BARE_SEGMENT_BYTES = 10;

    private static final int LENGTH_PRESENT = 1;

    private RecordStream() {}

    /** The rows that the records hold. A segment's comment and schemas are passed over. */
    public static List<byte[]> read(byte[] stream) {
        ByteBuf in = Unpooled.wrappedBuffer(stream);
        List<byte[]> rows = new ArrayList<>();
        try {
            while (in.isReadable()) {
                boolean first = in.readerIndex() == 0;
                int schema = in.readByte() == Layout.VERSION ? in.readIntLE() : 0;
                if (schema == SEGMENT_SCHEMA) {
                    in.skipBytes(length(in.skipBytes(1), BARE_SEGMENT_BYTES) - BARE_SEGMENT_BYTES);
                } else if (schema == RECORD_SCHEMA && !first) {
                    rows.add(readRecord(in));
                } else {
                    throw Layout.malformed("a segment or a record was expected");
                }
            }
        } catch (IndexOutOfBoundsException e) {
            throw Layout.malformed("the stream ends too soon");
        }
        return rows;
    }

    public static byte[] write(List<byte[]> rows) {
        ByteBuf out = Unpooled.buffer();
        out.writeByte(Layout.VERSION)
                .writeIntLE(SEGMENT_SCHEMA)
                .writeByte(LENGTH_PRESENT)
                .writeIntLE(BARE_SEGMENT_BYTES);
        for (byte[] row : rows) {
            out.writeByte(Layout.VERSION).writeIntLE(RECORD_SCHEMA);
            out.writeIntLE(row.length).writeIntLE(checksum(row)).writeBytes(row);
        }
        return ByteBufUtil.getBytes(out);
    }

    private static byte[] readRecord(ByteBuf in) {
        int length = length(in, 0);
        int checksum = in.readIntLE();
        byte[] row = ByteBufUtil.getBytes(in.readSlice(length));
        if (checksum(row) != checksum) {
            throw Layout.malformed("a record fails its checksum");
        }
        return row;
    }

    private static int length(ByteBuf in, int least) {
        int length = in.readIntLE();
        if (length < least) {
            throw Layout.malformed("a length is too small");
        }
        return length;
    }

    private static int checksum(byte[] row) {
        CRC32 crc = new CRC32();
        crc.update(row);
        return (int) crc.getValue();
    }
}

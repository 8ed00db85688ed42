package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.pentacosm.gateway.support.TestServer;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The .NET SDK's batches, with bytes laid out here from the format's description and the SDK's schemas. */
class HybridRowBatchTest {
    private static final String SEGMENT = "81 f0d8ff7f 01 0a000000";
    private static final String RECORD = "81 f1d8ff7f";
    private static final String OPERATION = "81 7054e17f";
    private static final String RESULT = "81 7154e17f";

    /** Flags for the two types and the body; Create; Document. */
    private static final byte[] CREATE =
            Bytes.concat(hex(OPERATION + "43 00000000 02000000"), sized("{\"id\":\"a\",\"pk\":\"p\"}"));

    /** Flags for the two types and the id; Delete; Document; then the sparse string in column 9, ifMatch. */
    private static final byte[] DELETE_IF_OTHER =
            Bytes.concat(hex(OPERATION + "13 04000000 02000000"), sized("a"), hex("14 09"), sized("\"other\""));

    private final Rest rest = new Rest(TestServer.shared().endpoints());
    private CosmosContainer container;
    private String link;

    @BeforeEach
    void createContainer() {
        CosmosDatabase database = Sdk.GATEWAY.newDatabase();
        database.createContainer("items", "/pk");
        container = database.getContainer("items");
        link = "dbs/" + database.getId() + "/colls/items";
    }

    @Test
    void aBatchIsAnsweredInRowsOverRest() throws Exception {
        HttpResponse<byte[]> reply = post(stream(CREATE));

        assertThat(reply.statusCode()).isEqualTo(200);
        ByteBuf row = rows(reply.body()).get(0);
        // Flags for the status, the etag and the body; 201; the room of the absent substatus.
        assertThat(ByteBufUtil.getBytes(row.readSlice(14))).isEqualTo(hex(RESULT + "0d c9000000 00000000"));
        String etag = row.readSlice(row.readByte()).toString(UTF_8);
        int bodyLength = (row.readByte() & 0x7f) | (row.readByte() << 7);
        assertThat(Sdk.json(row.readSlice(bodyLength).toString(UTF_8))
                        .get("_etag")
                        .textValue())
                .isEqualTo(etag);
        // A sparse double in column 6, requestCharge.
        assertThat(ByteBufUtil.getBytes(row.readSlice(2))).isEqualTo(hex("10 06"));
        assertThat(row.readDoubleLE()).isGreaterThan(5);
        assertThat(row.isReadable()).isFalse();
        assertThat(Sdk.ids(container)).containsExactly("a");
    }

    @Test
    void aFailedBatchIsAnsweredInRowsOverDirectMode() throws Exception {
        try (Rntbd connection = Rntbd.open(TestServer.shared())) {
            byte[] atomic = hex("7300 00 01");
            Rntbd.Reply reply = connection.send(
                    connection.itemFrame(Rntbd.BATCH, link, null, stream(CREATE, DELETE_IF_OTHER), atomic));

            assertThat(reply.status()).isEqualTo(207);
            assertThat(rows(reply.body())).extracting(row -> row.getIntLE(6)).containsExactly(424, 412);
        }
        assertThat(Sdk.ids(container)).isEmpty();
    }

    @Test
    void aMinimalReplyHasNoBody() throws Exception {
        byte[] minimal = Bytes.concat(CREATE, hex("03 0c"));
        assertThat(rows(post(stream(minimal)).body()).get(0).getByte(5)).isEqualTo((byte) 0x05);
    }

    @Test
    void aRecordThatFailsItsChecksumChangesNothing() throws Exception {
        byte[] damaged = stream(CREATE);
        damaged[damaged.length - 3] ^= 1;
        assertThat(post(damaged).statusCode()).isEqualTo(400);
        assertThat(Sdk.ids(container)).isEmpty();
    }

    private HttpResponse<byte[]> post(byte[] body) throws Exception {
        Map<String, String> headers = Map.of(
                "x-ms-cosmos-is-batch-request", "True",
                "x-ms-cosmos-batch-atomic", "True",
                "x-ms-documentdb-partitionkey", "[\"p\"]");
        return rest.send("POST", "/" + link + "/docs", headers, body);
    }

    private static byte[] stream(byte[]... rows) {
        ByteBuf out = Unpooled.buffer().writeBytes(hex(SEGMENT));
        for (byte[] row : rows) {
            out.writeBytes(hex(RECORD))
                    .writeIntLE(row.length)
                    .writeIntLE(checksum(row))
                    .writeBytes(row);
        }
        return ByteBufUtil.getBytes(out);
    }

    private static List<ByteBuf> rows(byte[] stream) {
        ByteBuf in = Unpooled.wrappedBuffer(stream);
        assertThat(ByteBufUtil.getBytes(in.readSlice(10))).isEqualTo(hex(SEGMENT));
        List<ByteBuf> rows = new ArrayList<>();
        while (in.isReadable()) {
            assertThat(ByteBufUtil.getBytes(in.readSlice(5))).isEqualTo(hex(RECORD));
            int length = in.readIntLE();
            int checksum = in.readIntLE();
            ByteBuf row = in.readSlice(length);
            assertThat(checksum(ByteBufUtil.getBytes(row))).isEqualTo(checksum);
            rows.add(row);
        }
        return rows;
    }

    private static int checksum(byte[] row) {
        CRC32 crc = new CRC32();
        crc.update(row);
        return (int) crc.getValue();
    }

    private static byte[] sized(String text) {
        return Bytes.concat(new byte[] {(byte) text.length()}, text.getBytes(UTF_8));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}

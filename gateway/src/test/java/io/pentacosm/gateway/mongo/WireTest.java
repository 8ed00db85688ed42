package io.pentacosm.gateway.mongo;

import static io.pentacosm.mongo.value.Values.doc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.io.LittleEndianDataInputStream;
import com.google.common.primitives.Bytes;
import io.pentacosm.core.value.Documents;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32C;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Frames that no driver sends, over a bare socket to the shared server. */
class WireTest {
    private static final int OP_QUERY = 2004;
    private static final int OP_MSG = 2013;
    private static final BsonDocument PING = doc("ping", 1, "$db", "admin");

    private Socket socket;

    @BeforeEach
    void connect() throws IOException {
        socket =
                new Socket(InetAddress.getLoopbackAddress(), TestServer.shared().port(Api.MONGO));
        socket.setSoTimeout(60_000);
    }

    @AfterEach
    void close() throws IOException {
        socket.close();
    }

    @Test
    void answersTheLegacyHandshakeAndNoOtherLegacyQuery() throws IOException {
        send(legacy(doc("isMaster", 1)));
        assertThat(receive(20)).containsEntry("ismaster", BsonBoolean.TRUE);
        send(legacy(doc("find", "items")));
        assertThat(receive(20)).containsEntry("code", new BsonInt32(352));
    }

    @Test
    void answersFramesThatArriveTogetherOrInPieces() throws IOException {
        byte[] three =
                Bytes.concat(message(0, PING), message(2, PING), message(0, doc("unheardOf", 1, "$db", "admin")));
        send(Arrays.copyOf(three, 30));
        send(Arrays.copyOfRange(three, 30, three.length));
        assertThat(receive(5)).containsEntry("ok", new BsonDouble(1));
        assertThat(receive(5)).containsEntry("code", new BsonInt32(59));
    }

    @Test
    void checksTheChecksum() throws IOException {
        byte[] frame = frame(OP_MSG, 1, new byte[1], Documents.bytes(PING), new byte[4]);
        send(frame);
        assertThat(receive(5)).containsEntry("ok", new BsonDouble(0));
        CRC32C checksum = new CRC32C();
        checksum.update(frame, 0, frame.length - 4);
        send(ByteBuffer.wrap(frame)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(frame.length - 4, (int) checksum.getValue())
                .array());
        assertThat(receive(5)).containsEntry("ok", new BsonDouble(1));
    }

    @Test
    void survivesMalformedAndOverlyDeepBson() throws IOException {
        byte[] body = Documents.bytes(PING);
        body[0] = 99;
        send(frame(OP_MSG, 0, new byte[1], body));
        assertThat(receive(5)).containsEntry("code", new BsonInt32(22));
        send(message(0, BsonDocument.parse("{a:".repeat(300) + "1" + "}".repeat(300))));
        assertThat(receive(5)).containsEntry("code", new BsonInt32(15));
        send(message(0, PING));
        assertThat(receive(5)).containsEntry("ok", new BsonDouble(1));
    }

    @Test
    void onlyTheHandshakeWorksBeforeLogin() throws IOException {
        Set<String> open = Set.of(
                "hello",
                "isMaster",
                "ismaster",
                "ping",
                "buildInfo",
                "buildinfo",
                "saslStart",
                "saslContinue",
                "logout",
                "connectionStatus",
                "listCommands");
        BsonDocument commands = MongoFixture.CLIENT
                .getDatabase("admin")
                .runCommand(doc("listCommands", 1), BsonDocument.class)
                .getDocument("commands");
        assertThat(commands).containsKeys("find", "insert");
        for (String name : Sets.difference(commands.keySet(), open)) {
            send(message(0, doc(name, "items", "$db", "admin")));
            assertThat(receive(5)).as(name).containsEntry("code", new BsonInt32(13));
        }
    }

    @Test
    void closesOnALargeFrameBeforeLogin() throws IOException {
        send(ByteBuffer.allocate(16)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(1 << 20)
                .array());
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }

    private static byte[] message(int flags, BsonDocument body) {
        return frame(OP_MSG, flags, new byte[1], Documents.bytes(body));
    }

    private static byte[] legacy(BsonDocument query) {
        return frame(OP_QUERY, 0, "admin.$cmd\0".getBytes(UTF_8), new byte[8], Documents.bytes(query));
    }

    private static byte[] frame(int opCode, int flags, byte[]... parts) {
        byte[] rest = Bytes.concat(parts);
        return ByteBuffer.allocate(20 + rest.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(20 + rest.length)
                .putInt(1)
                .putInt(0)
                .putInt(opCode)
                .putInt(flags)
                .put(rest)
                .array();
    }

    private void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    private BsonDocument receive(int bytesBeforeBody) throws IOException {
        LittleEndianDataInputStream input = new LittleEndianDataInputStream(socket.getInputStream());
        byte[] rest = input.readNBytes(input.readInt() - 4);
        return new RawBsonDocument(Arrays.copyOfRange(rest, 12 + bytesBeforeBody, rest.length));
    }
}

package io.pentacosm.gateway.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import com.mongodb.client.MongoClients;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Frames that no driver sends, and the events that drivers keep to themselves. Codes are those of the protocol's specification. */
class ProtocolTest {
    private static final int ERROR = 0x00;
    private static final int STARTUP = 0x01;
    private static final int OPTIONS = 0x05;
    private static final int SUPPORTED = 0x06;
    private static final int QUERY = 0x07;
    private static final int RESULT = 0x08;
    private static final int EXECUTE = 0x0A;
    private static final int REGISTER = 0x0B;
    private static final int EVENT = 0x0C;
    private static final int AUTH_RESPONSE = 0x0F;
    private static final int PROTOCOL_ERROR = 0x000A;

    private record Reply(int version, int stream, int opcode, byte[] body) {
        int errorCode() {
            assertThat(opcode).isEqualTo(ERROR);
            return Ints.fromByteArray(body);
        }

        String text() {
            return new String(body, UTF_8);
        }
    }

    private static final class Client implements AutoCloseable {
        private final Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), TestServer.shared().port(Api.CASSANDRA));
        private final DataInputStream in = new DataInputStream(socket.getInputStream());

        Client() throws IOException {
            socket.setSoTimeout(60_000);
        }

        void send(int version, int stream, int opcode, int length, byte[] body) throws IOException {
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(9 + body.length)
                            .put((byte) version)
                            .put((byte) 0)
                            .putShort((short) stream)
                            .put((byte) opcode)
                            .putInt(length)
                            .put(body)
                            .array());
        }

        Reply ask(int opcode, byte[] body) throws IOException {
            send(4, 7, opcode, body.length, body);
            return read();
        }

        Reply read() throws IOException {
            int version = in.readUnsignedShort() >> 8;
            return new Reply(version, in.readShort(), in.readByte(), in.readNBytes(in.readInt()));
        }

        void logIn() throws IOException {
            ask(STARTUP, strings(1, "CQL_VERSION", "3.0.0"));
            assertThat(ask(
                                    AUTH_RESPONSE,
                                    longString("\0localhost\0"
                                            + TestServer.shared().key()))
                            .opcode())
                    .isEqualTo(0x10);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    private static byte[] strings(int count, String... strings) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeShort(count);
        Stream.of(strings).forEach(out::writeUTF);
        return out.toByteArray();
    }

    private static byte[] longString(String text, int... rest) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeInt(text.length());
        out.write(text.getBytes(UTF_8));
        IntStream.of(rest).forEach(out::writeByte);
        return out.toByteArray();
    }

    private static byte[] query(String text) {
        return longString(text, 0, 1, 0);
    }

    @Test
    void anotherVersionIsRefusedInTheWordsThatDriversLookFor() throws IOException {
        try (Client client = new Client()) {
            client.send(0x42, 3, OPTIONS, 0, new byte[0]);
            Reply reply = client.read();
            assertThat(List.of(reply.version(), reply.stream(), reply.errorCode()))
                    .containsExactly(0x84, 3, PROTOCOL_ERROR);
            assertThat(reply.text()).contains("Invalid or unsupported protocol version");
        }
    }

    @Test
    void nothingRunsBeforeLoginAndLittleIsRead() throws IOException {
        try (Client client = new Client()) {
            assertThat(client.ask(QUERY, query("SELECT * FROM system.local")).errorCode())
                    .isEqualTo(PROTOCOL_ERROR);
            client.ask(STARTUP, strings(1, "CQL_VERSION", "3.0.0"));
            assertThat(client.ask(AUTH_RESPONSE, longString("\0localhost\0wrong"))
                            .errorCode())
                    .isEqualTo(0x0100);
            assertThat(client.ask(REGISTER, strings(1, "SCHEMA_CHANGE")).errorCode())
                    .isEqualTo(PROTOCOL_ERROR);
            assertThat(client.ask(QUERY, query("SELECT * FROM system.local")).errorCode())
                    .isEqualTo(PROTOCOL_ERROR);
            client.send(4, 1, QUERY, 1 << 20, new byte[0]);
            assertThat(client.read().text()).contains("too big");
            assertThat(client.in.read()).isEqualTo(-1);
        }
    }

    @Test
    void aMalformedBodyIsAnErrorAndTheConnectionGoesOn() throws IOException {
        Random random = new Random(6);
        try (Client client = new Client()) {
            client.logIn();
            for (int i = 0; i < 500; i++) {
                byte[] body = Arrays.copyOf(query("SELECT * FROM system.local WHERE key = ?"), 40 + random.nextInt(30));
                random.ints(3, 0, body.length).forEach(at -> body[at] = (byte) random.nextInt(256));
                Reply reply = client.ask(random.nextInt(4) == 0 ? 6 + random.nextInt(20) : QUERY, body);
                assertThat(reply.opcode() != ERROR || reply.errorCode() != 0)
                        .as("no internal error for %s", HexFormat.of().formatHex(body))
                        .isTrue();
            }
            assertThat(client.ask(OPTIONS, new byte[0]).opcode()).isEqualTo(SUPPORTED);
        }
    }

    @Test
    void anUnknownStatementAPagingStateFromElsewhereAndBadSyntaxEachHaveTheirError() throws IOException {
        try (Client client = new Client()) {
            client.logIn();
            Reply unprepared = client.ask(EXECUTE, new byte[] {0, 2, 'i', 'd', 0, 1, 0});
            assertThat(unprepared.errorCode()).isEqualTo(0x2500);
            assertThat(unprepared.body()).endsWith(0, 2, 'i', 'd');
            assertThat(client.ask(QUERY, longString("SELECT * FROM system.local", 0, 1, 0x08, 0, 0, 0, 2, 1, 2))
                            .errorCode())
                    .isEqualTo(PROTOCOL_ERROR);
            Reply syntax = client.ask(QUERY, query("SELECT *\n  FROM WHERE"));
            assertThat(syntax.errorCode()).isEqualTo(0x2000);
            assertThat(syntax.text()).contains("line 2:7");
        }
    }

    @Test
    void everyOneOfManyPipelinedStreamsIsAnswered() throws IOException {
        try (Client client = new Client()) {
            client.logIn();
            byte[] body = query("SELECT key FROM system.local");
            Set<Integer> answered = new HashSet<>();
            for (int stream = 0; stream < 500; stream++) {
                client.send(4, stream, QUERY, body.length, body);
            }
            for (int i = 0; i < 500; i++) {
                Reply reply = client.read();
                assertThat(reply.opcode()).isEqualTo(RESULT);
                answered.add(reply.stream());
            }
            assertThat(answered).hasSize(500);
        }
    }

    @Test
    void aContainerFromAnotherApiIsAnnounced() throws IOException {
        try (Client client = new Client();
                var mongo = MongoClients.create(TestServer.shared().connectionString(Api.MONGO))) {
            client.logIn();
            client.ask(REGISTER, strings(1, "SCHEMA_CHANGE"));
            String database = TestServer.uniqueName("announced");
            mongo.getDatabase(database).createCollection("people");
            Reply event = client.read();
            while (!event.text().endsWith("people")) {
                event = client.read();
            }
            assertThat(List.of(event.stream(), event.opcode())).containsExactly(-1, EVENT);
            assertThat(event.text()).containsSubsequence("SCHEMA_CHANGE", "CREATED", "TABLE", database, "people");
        }
    }
}

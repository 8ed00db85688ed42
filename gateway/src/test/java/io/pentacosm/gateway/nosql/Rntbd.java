package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.LittleEndianDataInputStream;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** A bare Direct mode connection, for frames that the Java SDK would not send. */
final class Rntbd implements AutoCloseable {
    static final int CREATE = 0x01;
    static final int READ = 0x03;
    static final int BATCH = 0x25;

    private static final int ITEM = 0x03;

    record Reply(int status, byte[] body) {}

    private final Socket socket;
    private Rest signer;

    private Rntbd(Socket socket, Rest signer) {
        this.socket = socket;
        this.signer = signer;
    }

    /** Finds the port as a client would, and shakes hands. */
    static Rntbd open(Pentacosm server) throws Exception {
        Rest rest = new Rest(server.endpoints());
        String date = Rest.now();
        Map<String, String> headers =
                Map.of("x-ms-date", date, "authorization", rest.authorization("GET", "dbs", "", date));
        byte[] addresses = rest.send("GET", "/addresses/?$resolveFor=dbs", headers, new byte[0])
                .body();
        URI address = URI.create(
                Sdk.JSON.readTree(addresses).at("/Addresss/0/physcialUri").textValue());
        Rntbd connection = new Rntbd(Wire.tls(address.getPort(), server.certificatePem()), rest);
        connection.write(ByteBufUtil.getBytes(Unpooled.buffer().writeIntLE(24).writeZero(20)));
        LittleEndianDataInputStream in = connection.input();
        int length = in.readInt();
        assertThat(in.readInt()).isEqualTo(200);
        in.skipNBytes(length - 8L);
        return connection;
    }

    void signWith(String key) {
        signer = new Rest(signer.endpoints().withKey(key));
    }

    /** A request for items in the partition "p". The id and the body may be null. */
    byte[] itemFrame(int operation, String containerLink, String id, byte[] body, byte[]... moreTokens) {
        List<String> segments = Splitter.on('/').splitToList(containerLink);
        String date = Rest.now();
        ByteBuf out = Unpooled.buffer()
                .writeIntLE(0)
                .writeShortLE(ITEM)
                .writeShortLE(operation)
                .writeZero(16);
        out.writeShortLE(0x02).writeByte(0).writeBoolean(body != null);
        String link = id == null ? containerLink : containerLink + "/docs/" + id;
        writeString(out, 0x01, signer.authorization(operation == READ ? "GET" : "POST", "docs", link, date));
        writeString(out, 0x03, date);
        writeString(out, 0x15, segments.get(1));
        writeString(out, 0x16, segments.get(3));
        writeString(out, 0x2B, "[\"p\"]");
        if (id != null) {
            writeString(out, 0x17, id);
        }
        List.of(moreTokens).forEach(out::writeBytes);
        out.setIntLE(0, out.writerIndex());
        return ByteBufUtil.getBytes(
                body == null ? out : out.writeIntLE(body.length).writeBytes(body));
    }

    Reply send(byte[] frame) throws IOException {
        write(frame);
        return read();
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Relies on the token that tells of a body being the first. */
    Reply read() throws IOException {
        LittleEndianDataInputStream in = input();
        ByteBuf head = Unpooled.wrappedBuffer(in.readNBytes(in.readInt() - Integer.BYTES));
        int status = head.readIntLE();
        assertThat(head.skipBytes(16).readMediumLE()).isZero();
        return new Reply(status, head.readBoolean() ? in.readNBytes(in.readInt()) : new byte[0]);
    }

    boolean isClosedByServer() throws IOException {
        try {
            return input().read() < 0;
        } catch (SocketException reset) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private LittleEndianDataInputStream input() throws IOException {
        return new LittleEndianDataInputStream(socket.getInputStream());
    }

    private static void writeString(ByteBuf out, int token, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        out.writeShortLE(token).writeByte(0x08).writeShortLE(utf8.length).writeBytes(utf8);
    }
}

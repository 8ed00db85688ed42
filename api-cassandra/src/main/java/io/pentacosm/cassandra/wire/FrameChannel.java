package io.pentacosm.cassandra.wire;

import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolV4ServerCodecs;
import io.pentacosm.cassandra.error.CoreErrors;
import io.pentacosm.cassandra.error.CqlException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a socket's bytes into frames, and writes frames to it. It reads only while the peer keeps up with the replies. */
final class FrameChannel {
    private static final int VERSION = 4;
    private static final int HEADER_BYTES = 9;
    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final int MAX_LOGIN_BODY_BYTES = 4096;
    private static final int MAX_IN_FLIGHT = 64;
    private static final int MAX_EVENTS_UNREAD = 10_000;

    private static final FrameCodec<ByteBuffer> PLAIN = codec(Compressor.none());
    private static final FrameCodec<ByteBuffer> COMPRESSED = codec(new Lz4(MAX_BODY_BYTES));
    private static final FrameCodec<ByteBuffer> COMPRESSED_LOGIN = codec(new Lz4(MAX_LOGIN_BODY_BYTES));

    private final NetSocket socket;
    private final Handshake handshake;
    private final RecordParser parser;
    private final Consumer<Frame> receiver;
    private @Nullable Buffer header;
    private int inFlight;
    private int eventsUnread;
    private long bytesInFlight;
    private boolean paused;
    private boolean closing;

    /** The receiver must {@link #answer} each frame once, on the socket's event loop. */
    FrameChannel(NetSocket socket, Handshake handshake, Consumer<Frame> receiver) {
        this.socket = socket;
        this.handshake = handshake;
        this.receiver = receiver;
        this.parser = RecordParser.newFixed(HEADER_BYTES, socket);
    }

    private static FrameCodec<ByteBuffer> codec(Compressor<ByteBuffer> compressor) {
        return new FrameCodec<>(new Primitives(), compressor, new ProtocolV4ServerCodecs());
    }

    void start() {
        parser.handler(this::received).exceptionHandler(failure -> socket.close());
        socket.drainHandler(drained -> regulate());
    }

    private void received(Buffer bytes) {
        if (closing) {
            return;
        }
        if (header != null) {
            Buffer frame = Buffer.buffer(HEADER_BYTES + bytes.length())
                    .appendBuffer(header)
                    .appendBuffer(bytes);
            header = null;
            parser.fixedSizeMode(HEADER_BYTES);
            decode(frame);
            return;
        }
        int length = bytes.getInt(HEADER_BYTES - Integer.BYTES);
        int limit = handshake.access() == null ? MAX_LOGIN_BODY_BYTES : MAX_BODY_BYTES;
        if (bytes.getByte(0) != VERSION) {
            // Drivers try newer versions first, and know this refusal by its opening words.
            refuse(
                    bytes,
                    CqlException.protocol("Invalid or unsupported protocol version (" + bytes.getUnsignedByte(0)
                            + "); supported versions are (4/v4)"));
        } else if (length < 0 || length > limit) {
            refuse(bytes, CqlException.protocol("Request is too big: the limit is " + limit + " bytes"));
        } else if (length == 0) {
            decode(bytes);
        } else {
            header = bytes;
            parser.fixedSizeMode(length);
        }
    }

    private void refuse(Buffer frame, CqlException refusal) {
        send(frame.getShort(2), refusal.reply(), Frame.NO_PAYLOAD, List.of());
        closeWhenAnswered();
    }

    private void decode(Buffer bytes) {
        Frame frame;
        try {
            frame = codec().decode(ByteBuffer.wrap(bytes.getBytes()));
        } catch (RuntimeException malformed) {
            CqlException refusal = malformed instanceof CqlException known
                    ? known
                    : CqlException.protocol("Malformed frame with opcode " + bytes.getUnsignedByte(4));
            send(bytes.getShort(2), refusal.reply(), Frame.NO_PAYLOAD, List.of());
            return;
        }
        inFlight++;
        bytesInFlight += frame.size;
        receiver.accept(frame);
        regulate();
    }

    private FrameCodec<ByteBuffer> codec() {
        return !handshake.isCompressed() ? PLAIN : handshake.access() == null ? COMPRESSED_LOGIN : COMPRESSED;
    }

    void answer(Frame request, Message reply, Map<String, ByteBuffer> payload) {
        inFlight--;
        bytesInFlight -= request.size;
        send(request.streamId, reply, payload, request.tracing ? List.of("Not supported: tracing") : List.of());
    }

    /** An event cannot wait, so a client that has long stopped reading is dropped. */
    void push(Message event) {
        if (socket.writeQueueFull() && ++eventsUnread > MAX_EVENTS_UNREAD) {
            socket.close();
            return;
        }
        eventsUnread = socket.writeQueueFull() ? eventsUnread : 0;
        send(-1, event, Frame.NO_PAYLOAD, List.of());
    }

    private void send(int streamId, Message message, Map<String, ByteBuffer> payload, List<String> warnings) {
        ByteBuffer bytes;
        try {
            bytes = codec().encode(Frame.forResponse(VERSION, streamId, null, payload, warnings, message));
        } catch (RuntimeException bug) {
            bytes = codec().encode(Frame.forResponse(
                    VERSION, streamId, null, Frame.NO_PAYLOAD, List.of(), CoreErrors.toReply(bug, false)));
        }
        socket.write(Buffer.buffer(bytes.position()).appendBytes(bytes.array(), bytes.arrayOffset(), bytes.position()));
        regulate();
    }

    void closeWhenAnswered() {
        closing = true;
        regulate();
    }

    private void regulate() {
        if (closing && inFlight == 0) {
            socket.close();
            return;
        }
        boolean full = inFlight >= MAX_IN_FLIGHT || bytesInFlight >= MAX_BODY_BYTES || socket.writeQueueFull();
        if (full != paused) {
            paused = full;
            if (full) {
                parser.pause();
            } else {
                parser.resume();
            }
        }
    }
}

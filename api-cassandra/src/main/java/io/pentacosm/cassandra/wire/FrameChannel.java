package io.pentacosm.cassandra.wire;

import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolV4ServerCodecs;
import io.pentacosm.cassandra.error.CoreErrors;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.memory.RequestRoom;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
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
    private final Context context;
    private final IdentityHashMap<Frame, RequestRoom.Place> placesInUse = new IdentityHashMap<>();
    private @Nullable Buffer header;
    /** The place of the large frame that is arriving, or waits to. */
    private RequestRoom.@Nullable Place place;

    private long arrivalTimer = -1;
    private int bytesToSkip;
    private int inFlight;
    private int eventsUnread;
    private long bytesInFlight;
    private boolean paused;
    private boolean closing;

    /** The receiver must {@link #answer} each frame once, on the socket's event loop. */
    FrameChannel(NetSocket socket, Context context, Handshake handshake, Consumer<Frame> receiver) {
        this.context = context;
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
        if (bytesToSkip > 0) {
            skip(bytesToSkip - bytes.length());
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
            expectBody(bytes, length);
        }
    }

    private void expectBody(Buffer head, int length) {
        if (length > RequestRoom.SMALL_BYTES) {
            try {
                place = RequestRoom.SHARED.ask(length);
            } catch (CoreException overloaded) {
                send(head.getShort(2), CoreErrors.toReply(overloaded, false), Frame.NO_PAYLOAD, List.of());
                skip(length);
                return;
            }
            Future.fromCompletionStage(place.ready(), context).onSuccess(this::admitted);
        }
        header = head;
        parser.fixedSizeMode(length);
        regulate();
    }

    private void admitted(RequestRoom.Place ready) {
        if (ready.equals(place)) {
            arrivalTimer = context.owner().setTimer(RequestRoom.ARRIVAL_MILLIS, timer -> socket.close());
            regulate();
        }
    }

    private void skip(int bytes) {
        bytesToSkip = bytes;
        parser.fixedSizeMode(bytes == 0 ? HEADER_BYTES : Math.min(bytes, RequestRoom.SMALL_BYTES));
    }

    /** Gives up on the frame that is arriving. Those that have arrived keep their places until they are answered. */
    void abandonArrival() {
        if (place != null) {
            context.owner().cancelTimer(arrivalTimer);
            place.close();
            place = null;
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
            abandonArrival();
            send(bytes.getShort(2), refusal.reply(), Frame.NO_PAYLOAD, List.of());
            return;
        }
        if (place != null) {
            context.owner().cancelTimer(arrivalTimer);
            placesInUse.put(frame, place);
            place = null;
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
        RequestRoom.Place used = placesInUse.remove(request);
        if (used != null) {
            used.close();
        }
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
        // A frame that has its place is read to its end, or it would keep others from theirs.
        boolean full = place != null
                ? !place.ready().isDone()
                : inFlight >= MAX_IN_FLIGHT || bytesInFlight >= MAX_BODY_BYTES || socket.writeQueueFull();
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

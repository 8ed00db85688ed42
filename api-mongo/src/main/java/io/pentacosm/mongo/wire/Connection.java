package io.pentacosm.mongo.wire;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.mongo.error.Failures;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.MemoryLease;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's socket. Requests are answered in turn, and no more are read while a reply is due or unsent. */
public final class Connection {
    public static final int MAX_MESSAGE_BYTES = 48_000_000;
    public static final int MAX_BATCH_DOCUMENTS = 100_000;

    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final int MAX_MESSAGE_BYTES_BEFORE_LOGIN = 16 * 1024;
    /** How long a large frame may take to arrive. Drivers' monitors never log in, so a connection that has not may be silent this long too. */
    private static final Duration MAX_SILENCE = Duration.ofSeconds(90);

    private static final int LARGE_FRAME_BYTES = 64 * 1024;
    private static final long ROOM_RETRY_MILLIS = 20;

    private final NetSocket socket;
    private final Context context;
    private final Conversation conversation;
    private final MemoryLease memory = MemoryLease.forRequest();
    private Buffer input = Buffer.buffer(0);
    private int consumed;
    private int replies;
    private long silenceTimer = -1;
    private boolean busy;
    private boolean admitted;
    private boolean paused;
    private boolean closing;

    private Connection(NetSocket socket, Context context, Conversation conversation) {
        this.socket = socket;
        this.context = context;
        this.conversation = conversation;
    }

    /** Takes over the socket. Call this on its event loop. */
    public static void serve(Vertx vertx, NetSocket socket, Conversation conversation) {
        new Connection(socket, vertx.getOrCreateContext(), conversation).start();
    }

    private void start() {
        socket.handler(this::received);
        socket.exceptionHandler(this::abort);
        socket.shutdownHandler(timeout -> {
            closing = true;
            proceed();
        });
        socket.closeHandler(closed -> {
            closing = true;
            context.owner().cancelTimer(silenceTimer);
            memory.close();
            conversation.closed();
        });
        restartSilenceTimer();
    }

    private void restartSilenceTimer() {
        if (silenceTimer >= 0) {
            context.owner().cancelTimer(silenceTimer);
        }
        silenceTimer = (conversation.isLoggedIn() && !admitted) || closing
                ? -1
                : context.owner().setTimer(MAX_SILENCE.toMillis(), timer -> socket.close());
    }

    private void received(Buffer bytes) {
        if (consumed > 0) {
            input = input.getBuffer(consumed, input.length());
            consumed = 0;
        }
        input = input.length() == 0 ? bytes : input.appendBuffer(bytes);
        if (busy) {
            pause();
        }
        proceed();
    }

    private void pause() {
        paused = true;
        socket.pause();
    }

    private void proceed() {
        if (busy) {
            return;
        }
        Message message = nextMessage();
        if (closing) {
            socket.close();
        } else if (message != null) {
            answer(message);
        } else if (paused && !busy) {
            paused = false;
            socket.resume();
        }
    }

    /** Null until a frame is whole. After a frame that makes no sense the next cannot be found, so it ends the connection. */
    private @Nullable Message nextMessage() {
        int available = input.length() - consumed;
        if (available < Integer.BYTES) {
            return null;
        }
        int length = input.getIntLE(consumed);
        closing |= length < Message.HEADER_BYTES + Integer.BYTES
                || length > (conversation.isLoggedIn() ? MAX_MESSAGE_BYTES : MAX_MESSAGE_BYTES_BEFORE_LOGIN);
        if (closing || !admit(length) || available < length) {
            return null;
        }
        Message message = new Message(input.getBytes(consumed, consumed + length));
        consumed += length;
        if (consumed == input.length()) {
            input = Buffer.buffer(0);
            consumed = 0;
        }
        closing = !message.isAnswerable();
        return message;
    }

    /** A large frame is read only when the server has room for it. Until then the client waits. */
    private boolean admit(int length) {
        if (length <= LARGE_FRAME_BYTES || admitted) {
            return true;
        }
        admitted = memory.resize(length);
        if (admitted) {
            restartSilenceTimer();
        } else {
            busy = true;
            pause();
            context.owner().setTimer(ROOM_RETRY_MILLIS, timer -> finish());
        }
        return admitted;
    }

    private void answer(Message message) {
        busy = true;
        if (admitted) {
            admitted = false;
            restartSilenceTimer();
        }
        Future.fromCompletionStage(run(message), context)
                .map(reply -> message.reply(++replies, reply))
                .otherwise(unwritable ->
                        message.reply(replies, Failures.toError(unwritable).toReply()))
                .onSuccess(reply -> send(message, reply))
                .onFailure(this::abort);
    }

    private CompletableFuture<BsonDocument> run(Message message) {
        try {
            return conversation.run(message.command());
        } catch (MongoError malformed) {
            return completedFuture(malformed.toReply());
        }
    }

    private void send(Message request, Buffer reply) {
        memory.close();
        if (request.expectsReply()) {
            socket.write(reply);
        }
        restartSilenceTimer();
        if (socket.writeQueueFull()) {
            socket.drainHandler(drained -> finish());
        } else {
            finish();
        }
    }

    private void finish() {
        socket.drainHandler(null);
        busy = false;
        if (paused || closing || input.length() > 0) {
            // A new task, or a client that sends many requests at once would overflow the stack.
            context.runOnContext(next -> proceed());
        }
    }

    private void abort(Throwable failure) {
        LOG.debug("Closing a MongoDB connection", failure);
        socket.close();
    }
}

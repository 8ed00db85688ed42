package io.pentacosm.gremlin.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.host.RequestLog;
import io.pentacosm.core.host.Visit;
import io.pentacosm.gremlin.error.Failures;
import io.pentacosm.gremlin.error.Status;
import io.pentacosm.gremlin.run.Conversation;
import io.pentacosm.gremlin.run.Engine;
import io.pentacosm.gremlin.run.Reply;
import io.pentacosm.gremlin.run.Request;
import io.pentacosm.gremlin.run.Responder;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.ServerWebSocket;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's WebSocket. It answers the first request with a challenge, holds requests until the login, and then runs
 * them side by side. Its state belongs to its event loop.
 */
public final class Connection {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** Past this many unanswered requests, the socket is not read. A large request counts as several. */
    private static final int MAX_IN_FLIGHT = 32;

    private static final int BYTES_PER_WEIGHT = 128 * 1024;
    private static final int MAX_BYTES_DECODED_ON_EVENT_LOOP = 32 * 1024;
    private static final short POLICY_VIOLATION = 1008;
    private static final short MESSAGE_REFUSED = 1009;
    private static final short COMMIT_FAILED = 1011;
    private static final short TRY_AGAIN_LATER = 1013;

    private final ServerWebSocket socket;
    private final Context context;
    private final Engine engine;
    private final AccountKeys keys;
    private final RequestLog log;
    private final LoginGuard guard;
    private final Intake intake =
            new Intake(() -> refuse(TRY_AGAIN_LATER, "The server is busy with other large requests. Try again."));
    private final Driver driver;
    private final Deque<Incoming> waiting = new ArrayDeque<>();

    /** Null until the login. */
    private @Nullable Conversation conversation;

    private int inFlight;
    private boolean decoding;
    private boolean paused;
    private boolean draining;

    /** Whether the last reply told of a failed commit, and the driver will not read it. Workers set this too. */
    private volatile boolean commitFailedUnseen;

    public Connection(
            ServerWebSocket socket, Context context, Engine engine, AccountKeys keys, RequestLog log, Visit visit) {
        this.socket = socket;
        this.context = context;
        this.engine = engine;
        this.keys = keys;
        this.log = log;
        guard = new LoginGuard(visit, reason -> refuse(POLICY_VIOLATION, reason));
        driver = Driver.of(socket.headers().get(HttpHeaders.USER_AGENT));
    }

    public void start(ChannelPipeline pipeline) {
        // Replies that become ready together, as those of one commit do, leave in one system call.
        pipeline.addFirst(new FlushConsolidationHandler(MAX_IN_FLIGHT, true), guard, intake);
        socket.binaryMessageHandler(message -> {
            ByteBuf bytes = Unpooled.wrappedBuffer(message.getBytes());
            receive(Incoming.readMimeType(bytes), bytes, false);
        });
        socket.textMessageHandler(text -> receive(Formats.JSON, Unpooled.wrappedBuffer(text.getBytes(UTF_8)), true));
        socket.exceptionHandler(failure -> {
            LOG.debug("A Gremlin connection failed", failure);
            refuse(MESSAGE_REFUSED, "The message is too large or malformed.");
        });
        socket.shutdownHandler(ignored -> {
            draining = true;
            advance();
        });
        socket.closeHandler(ignored -> {
            waiting.clear();
            if (conversation != null) {
                conversation.close();
            }
        });
    }

    private void refuse(short code, String reason) {
        if (!socket.isClosed()) {
            // Vert.x would leave the closing to the shutdown handler, and the reason would be lost.
            socket.shutdownHandler(null);
            socket.close(code, reason);
        }
    }

    private void receive(String mimeType, ByteBuf payload, boolean text) {
        long now = System.nanoTime();
        guard.startDeadline();
        if (Formats.isLoaded(mimeType, driver) && payload.readableBytes() <= MAX_BYTES_DECODED_ON_EVENT_LOOP) {
            accept(Incoming.decode(mimeType, driver, payload, text, now));
            return;
        }
        decoding = true;
        advance();
        context.executeBlocking(() -> Incoming.decode(mimeType, driver, payload, text, now), false)
                .onSuccess(message -> {
                    decoding = false;
                    accept(message);
                })
                .onFailure(failure -> {
                    LOG.error("A Gremlin message could not be decoded", failure);
                    socket.close();
                });
    }

    private void accept(Incoming message) {
        if (socket.isClosed()) {
            return;
        }
        intake.arrived();
        if (message.is(Tokens.OPS_AUTHENTICATION)) {
            logIn(message);
        } else if (message.request() == null) {
            answer(message, Reply.of(message.failure()));
        } else {
            waiting.add(message);
            if (conversation == null && waiting.size() == 1) {
                answer(message, Reply.empty(Status.AUTHENTICATE));
            }
        }
        advance();
    }

    /** The outcome goes to the requests that were held, as drivers expect, and not to the login's own id. */
    private void logIn(Incoming login) {
        if (conversation != null) {
            return;
        }
        try {
            conversation = engine.open(Login.check(login.decoded(), keys));
            guard.loggedIn();
            if (waiting.isEmpty()) {
                answer(login, Reply.empty(Status.NO_CONTENT));
            }
        } catch (RuntimeException failure) {
            Reply refusal = Reply.of(Failures.of(failure));
            if (waiting.isEmpty()) {
                answer(login, refusal);
            }
            waiting.forEach(held -> answer(held, refusal));
            waiting.clear();
        }
    }

    /** Starts the requests that may start, and reads on if there is room for more. */
    private void advance() {
        while (conversation != null && inFlight < MAX_IN_FLIGHT && !waiting.isEmpty()) {
            run(waiting.remove(), conversation);
        }
        if (draining && inFlight == 0) {
            socket.close();
        } else if (paused != (decoding || inFlight >= MAX_IN_FLIGHT)) {
            paused = !paused;
            if (paused) {
                socket.pause();
            } else {
                socket.resume();
            }
        }
    }

    private void run(Incoming message, Conversation loggedIn) {
        try {
            Arguments arguments = new Arguments(message.decoded());
            if (message.is(Tokens.OPS_CLOSE)) {
                closeSession(message, arguments.session(), loggedIn);
                return;
            }
            Request request = arguments.toRequest(loggedIn.identity().graph(), message.bytes());
            boolean references = arguments
                    .materializeProperties()
                    .map(Tokens.MATERIALIZE_PROPERTIES_TOKENS::equals)
                    .orElse(driver.needsReferences() && message.format() instanceof GraphBinary);
            loggedIn.submit(request, () -> responder(message, references));
        } catch (RuntimeException failure) {
            answer(message, Reply.of(Failures.of(failure)));
        }
    }

    private void closeSession(Incoming message, @Nullable String session, Conversation loggedIn) {
        loggedIn.closeSession(session);
        if (commitFailedUnseen) {
            // The driver would swallow an error here too, and its user would take the writes for saved.
            refuse(COMMIT_FAILED, "The commit was answered with an error.");
        } else {
            answer(message, Reply.empty(Status.NO_CONTENT));
        }
    }

    private void answer(Incoming message, Reply only) {
        responder(message, false).send(only);
    }

    /** Counts the message as in flight until the network has taken its last reply. */
    private Responder responder(Incoming message, boolean references) {
        inFlight += weight(message);
        intake.running(message.bytes());
        return reply -> {
            if (driver.missesFailedCommit()) {
                commitFailedUnseen = reply.isFailure() && message.isCommit();
            }
            Future<Void> written = write(Replies.encode(reply, message, references), message.text());
            if (reply.status() != Status.PARTIAL_CONTENT) {
                written.onComplete(ignored -> context.runOnContext(onLoop -> answered(message, reply)));
            }
            return written;
        };
    }

    private static int weight(Incoming message) {
        return 1 + message.bytes() / BYTES_PER_WEIGHT;
    }

    private Future<Void> write(byte[] bytes, boolean text) {
        return text
                ? socket.writeTextMessage(new String(bytes, UTF_8))
                : socket.writeBinaryMessage(Buffer.buffer(bytes));
    }

    private void answered(Incoming message, Reply last) {
        if (last.status() != Status.AUTHENTICATE) {
            log.answered(message.operation(), message.startNanos(), last.isFailure());
        }
        inFlight -= weight(message);
        intake.answered(message.bytes());
        advance();
    }
}

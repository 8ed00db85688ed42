package io.pentacosm.table;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.DateFormatter;
import io.pentacosm.core.host.RequestLog;
import io.pentacosm.core.host.Visit;
import io.pentacosm.core.memory.RequestRoom;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.table.auth.Authenticator;
import io.pentacosm.table.auth.Grant;
import io.pentacosm.table.operations.Errors;
import io.pentacosm.table.operations.Operations;
import io.pentacosm.table.operations.Tables;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.TableRequest;
import io.pentacosm.table.wire.TableResponse;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One HTTP request from its head to its reply. The body is kept only once the head has been authorized. */
final class Exchange implements Executor {
    private static final int MAX_BODY_BYTES = 4 << 20;

    /** Room for a batch of as many of the largest entities as it may hold, whose sender should hear why it failed. */
    private static final long MAX_DISCARDED_BYTES = 256L << 20;

    private static final long MAX_DISCARDED_BYTES_OF_STRANGER = 16L << 20;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final String SERVICE_VERSION = "2019-02-02";
    private static final String CLIENT_REQUEST_ID = "x-ms-client-request-id";

    private final HttpServerRequest http;
    private final Context context;
    private final Tables tables;
    private final RequestLog log;
    private final long startNanos = System.nanoTime();
    private final Meter meter;
    private final Buffer body = Buffer.buffer(0);
    private String operation = "invalid";
    private RequestRoom.@Nullable Place place;
    private long arrivalTimer = -1;
    private long received;
    private boolean authenticated;
    private boolean answered;

    Exchange(HttpServerRequest http, Context context, Tables tables, RequestLog log) {
        this.http = http;
        this.context = context;
        this.tables = tables;
        this.log = log;
        meter = tables.account().meter();
    }

    void start(Authenticator authenticator, Visit visit) {
        http.handler(this::receive);
        try {
            String origin = http.scheme() + "://" + (http.authority() == null ? "localhost" : http.authority());
            TableRequest request = TableRequest.of(http.method().name(), origin, http.uri(), http.headers());
            Grant grant = authenticator.authenticate(
                    request, new Authenticator.Peer(http.remoteAddress().hostAddress(), http.isSSL()));
            authenticated = true;
            visit.loggedIn();
            Call call = Call.of(request);
            operation = call.operation().logName();
            grant.require(call);
            http.endHandler(end -> perform(call, grant));
            awaitPlace();
        } catch (RuntimeException refusal) {
            send(Errors.toResponse(refusal));
        }
    }

    /** A body that does not state its length may be of the largest size. */
    private void awaitPlace() {
        long length = http.headers().contains(HttpHeaders.TRANSFER_ENCODING)
                ? MAX_BODY_BYTES
                : Long.parseLong(requireNonNullElse(http.getHeader(HttpHeaders.CONTENT_LENGTH), "0"));
        if (length > RequestRoom.SMALL_BYTES) {
            RequestRoom.Place asked = RequestRoom.SHARED.ask(Math.min(length, MAX_BODY_BYTES));
            place = asked;
            http.pause().exceptionHandler(connectionLost -> leavePlace());
            Future.fromCompletionStage(asked.ready(), context).onSuccess(ready -> {
                arrivalTimer = context.owner()
                        .setTimer(
                                RequestRoom.ARRIVAL_MILLIS,
                                timer -> http.connection().close());
                http.resume();
            });
        }
    }

    private void leavePlace() {
        if (place != null) {
            context.owner().cancelTimer(arrivalTimer);
            place.close();
        }
    }

    /** A refused body is still read, up to a point, since many clients look for the reply only once they have sent it. */
    private void receive(Buffer chunk) {
        received += chunk.length();
        if (received > (authenticated ? MAX_DISCARDED_BYTES : MAX_DISCARDED_BYTES_OF_STRANGER)) {
            http.connection().close();
        } else if (received > MAX_BODY_BYTES) {
            send(TableResponse.error(
                    ErrorCode.REQUEST_BODY_TOO_LARGE,
                    "The request body is larger than " + (MAX_BODY_BYTES >> 20) + " MiB."));
        } else if (!answered) {
            body.appendBuffer(chunk);
        }
    }

    private void perform(Call call, Grant grant) {
        if (answered) {
            return;
        }
        try {
            byte[] bytes = body.getBytes();
            checkDigest(bytes);
            var unused = new Operations(tables, grant, meter.timeout(TIMEOUT), this)
                    .perform(call, bytes)
                    .whenCompleteAsync(
                            (response, failure) -> send(failure == null ? response : Errors.toResponse(failure)), this);
        } catch (RuntimeException refusal) {
            send(Errors.toResponse(refusal));
        }
    }

    private void checkDigest(byte[] bytes) {
        String digest = http.getHeader("Content-MD5");
        try {
            if (digest != null
                    && !digest.equals(Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("MD5").digest(bytes)))) {
                throw ErrorCode.MD5_MISMATCH.because("The body does not match its Content-MD5.");
            }
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** Runs the task on this request's event loop, at once if that is where we are. */
    @Override
    public void execute(Runnable task) {
        if (context.equals(Vertx.currentContext()) && Context.isOnEventLoopThread()) {
            task.run();
        } else {
            context.runOnContext(ignored -> task.run());
        }
    }

    private void send(TableResponse reply) {
        if (answered) {
            return;
        }
        answered = true;
        leavePlace();
        log.answered(operation, startNanos, reply.status() >= 400);
        HttpServerResponse response = http.response();
        if (response.closed()) {
            return;
        }
        ThreadLocalRandom random = ThreadLocalRandom.current();
        response.setStatusCode(reply.status())
                .putHeader("Date", DateFormatter.format(Date.from(Instant.now())))
                .putHeader("x-ms-version", SERVICE_VERSION)
                .putHeader("x-ms-request-id", new UUID(random.nextLong(), random.nextLong()).toString())
                .putHeader("x-ms-request-charge", Double.toString(meter.charge()))
                .putHeader("X-Content-Type-Options", "nosniff");
        String clientRequestId = http.getHeader(CLIENT_REQUEST_ID);
        if (clientRequestId != null) {
            response.putHeader(CLIENT_REQUEST_ID, clientRequestId);
        }
        reply.headers().forEach(response::putHeader);
        response.end(Buffer.buffer(reply.body()));
    }
}

package io.pentacosm.gremlin.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Throwables;
import io.netty.buffer.ByteBuf;
import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.error.Status;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/**
 * One WebSocket message, decoded as far as it could be.
 *
 * @param text whether it came as a text message, as its replies then do
 * @param request null if it could not be decoded, for the reason in {@code problem}
 */
record Incoming(
        Format format,
        boolean text,
        long startNanos,
        int bytes,
        @Nullable UUID id,
        @Nullable RequestMessage request,
        String problem) {
    private static final int MAX_PROBLEM_LENGTH = 300;
    private static final String NESTED = "Exception: ";
    private static final List<String> OPERATIONS =
            List.of(Tokens.OPS_EVAL, Tokens.OPS_BYTECODE, Tokens.OPS_AUTHENTICATION, Tokens.OPS_CLOSE);

    /** Takes the MIME type off the front of a binary message, where it follows a byte with its length. */
    static String readMimeType(ByteBuf message) {
        int length = message.isReadable() ? message.readUnsignedByte() : 0;
        return message.readCharSequence(Math.min(length, message.readableBytes()), US_ASCII)
                .toString();
    }

    /** Blocks if the format is not yet loaded. */
    static Incoming decode(String mimeType, Driver driver, ByteBuf payload, boolean text, long startNanos) {
        Format format = Formats.load(mimeType, driver);
        String problem;
        if (Formats.isKnown(mimeType)) {
            try {
                RequestMessage request = format.decode(payload.duplicate());
                return new Incoming(
                        format, text, startNanos, payload.readableBytes(), request.getRequestId(), request, "");
            } catch (IOException | RuntimeException | StackOverflowError failure) {
                problem = "The request is malformed: " + innermostMessage(failure);
            }
        } else {
            problem = "The MIME type '" + mimeType + "' is not supported. Use GraphBinary, or GraphSON 1, 2 or 3.";
        }
        return new Incoming(
                format,
                text,
                startNanos,
                payload.readableBytes(),
                format.salvageId(payload),
                null,
                StringUtils.abbreviate(problem, MAX_PROBLEM_LENGTH));
    }

    /** GraphSON's deserializers wrap a failure's text at each level, and drop its cause. */
    private static String innermostMessage(Throwable failure) {
        String message = String.valueOf(Throwables.getRootCause(failure).getMessage());
        int nested = message.lastIndexOf(NESTED);
        return nested < 0 ? message : message.substring(nested + NESTED.length());
    }

    /** Throws if the message could not be decoded. */
    RequestMessage decoded() {
        if (request == null) {
            throw failure();
        }
        return request;
    }

    GremlinException failure() {
        return new GremlinException(Status.MALFORMED, problem);
    }

    /** A name for the request log. */
    String operation() {
        return OPERATIONS.stream().filter(this::is).findFirst().orElse(Tokens.OPS_INVALID);
    }

    boolean isCommit() {
        return request != null
                && GraphOp.TX_COMMIT.getBytecode().equals(request.getArgs().get(Tokens.ARGS_GREMLIN));
    }

    boolean is(String op) {
        return request != null && op.equals(request.getOp());
    }
}

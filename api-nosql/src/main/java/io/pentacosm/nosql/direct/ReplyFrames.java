package io.pentacosm.nosql.direct;

import static io.pentacosm.nosql.direct.TokenType.BYTE;
import static io.pentacosm.nosql.direct.TokenType.DOUBLE;
import static io.pentacosm.nosql.direct.TokenType.LONG;
import static io.pentacosm.nosql.direct.TokenType.SHORT_STRING;
import static io.pentacosm.nosql.direct.TokenType.STRING;
import static io.pentacosm.nosql.direct.TokenType.UNSIGNED_INT;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.vertx.core.buffer.Buffer;
import java.util.List;

/** Writes RNTBD replies: a length, the status, the request's activity id, tokens, and then any body with its length. */
final class ReplyFrames {
    private static final int USUAL_HEAD_BYTES = 384;
    private static final int PAYLOAD_PRESENT = 0x00;
    private static final int REQUEST_ID = 0x35;

    /** The LSN, as a replica has it, as its quorum has it and as all regions have it, in global and local terms. */
    private static final List<Integer> PROGRESS_TOKENS = List.of(0x13, 0x1A, 0x29, 0x3A, 0x3B);

    /** The write quorum and the size of the replica set. */
    private static final List<Integer> REPLICA_COUNT_TOKENS = List.of(0x1E, 0x1F);

    private ReplyFrames() {}

    /** Accepts the connection, with the protocol's version and the server's name and version. */
    static Buffer handshake(RequestFrame request) {
        ByteBuf head = start(Status.OK, request);
        UNSIGNED_INT.write(0x00, "1", head);
        SHORT_STRING.write(0x02, "Pentacosm", head);
        SHORT_STRING.write(0x03, "1.0", head);
        return finish(head, new byte[0]);
    }

    static Buffer of(RequestFrame request, Response response) {
        ByteBuf head = start(response.status(), request);
        BYTE.write(PAYLOAD_PRESENT, response.body().length > 0 ? "1" : "0", head);
        Integer requestId = request.requestId();
        if (requestId != null) {
            UNSIGNED_INT.write(REQUEST_ID, requestId.toString(), head);
        }
        // Clients accept no reply, not even an error, from a replica that does not claim to have made progress.
        String progress = response.headers().getOrDefault(Header.LSN, "0");
        PROGRESS_TOKENS.forEach(token -> LONG.write(token, progress.equals("0") ? "1" : progress, head));
        REPLICA_COUNT_TOKENS.forEach(token -> UNSIGNED_INT.write(token, "1", head));
        response.headers().forEach((header, value) -> writeToken(header, value, head));
        return finish(head, response.body());
    }

    private static void writeToken(Header header, String value, ByteBuf head) {
        switch (header) {
            case CONTINUATION -> STRING.write(0x03, value, head);
            case ETAG -> STRING.write(0x04, value, head);
            case RETRY_AFTER_MILLIS -> UNSIGNED_INT.write(0x0C, value, head);
            case RESOURCE_QUOTA -> STRING.write(0x0E, value, head);
            case RESOURCE_USAGE -> STRING.write(0x0F, value, head);
            case ITEM_COUNT -> UNSIGNED_INT.write(0x14, value, head);
            case REQUEST_CHARGE -> DOUBLE.write(0x15, value, head);
            case OWNER_LINK -> STRING.write(0x17, value, head);
            case OWNER_RID -> STRING.write(0x18, value, head);
            case SUBSTATUS -> UNSIGNED_INT.write(0x1C, value, head);
            case INDEX_PROGRESS -> UNSIGNED_INT.write(0x1D, value, head);

            case SCRIPT_LOG -> STRING.write(0x25, value, head);
            case QUERY_METRICS -> STRING.write(0x28, value, head);
            case SESSION_TOKEN -> writeSession(value, head);
            case INDEX_METRICS -> STRING.write(0x44, value, head);
            default -> {}
        }
    }

    /** A replica speaks for one range, and gives its id apart from the rest of the token. */
    private static void writeSession(String tokens, ByteBuf head) {
        String token = tokens.substring(tokens.lastIndexOf(',') + 1);
        int colon = token.indexOf(':');
        if (colon > 0) {
            STRING.write(0x21, token.substring(0, colon), head);
            STRING.write(0x3E, token.substring(colon + 1), head);
        }
    }

    private static ByteBuf start(Status status, RequestFrame request) {
        return Unpooled.buffer(USUAL_HEAD_BYTES)
                .writeIntLE(0)
                .writeIntLE(status.code())
                .writeBytes(request.activityId());
    }

    private static Buffer finish(ByteBuf head, byte[] body) {
        head.setIntLE(0, head.writerIndex());
        Buffer frame =
                Buffer.buffer(head.writerIndex() + Integer.BYTES + body.length).appendBytes(ByteBufUtil.getBytes(head));
        return body.length == 0 ? frame : frame.appendIntLE(body.length).appendBytes(body);
    }
}

package io.pentacosm.nosql.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The head of an RNTBD request, after its length: two codes, an activity id, and numbered tokens in place of headers.
 *
 * @param tokens each value's bytes, by the token's number
 */
record RequestFrame(int resourceCode, int operationCode, byte[] activityId, Map<Integer, ByteBuf> tokens) {
    static final int ACTIVITY_ID_BYTES = 16;

    private static final int CONNECTION = 0;
    private static final int PAYLOAD_PRESENT = 0x02;
    private static final int REQUEST_ID = 0x4D;

    /** Throws {@link CorruptedFrameException} if the bytes are no frame. */
    static RequestFrame decode(byte[] head) {
        ByteBuf in = Unpooled.wrappedBuffer(head);
        try {
            int resource = in.readUnsignedShortLE();
            int operation = in.readUnsignedShortLE();
            byte[] activityId = ByteBufUtil.getBytes(in.readSlice(ACTIVITY_ID_BYTES));
            Map<Integer, ByteBuf> tokens = new HashMap<>();
            while (in.isReadable()) {
                tokens.put(
                        in.readUnsignedShortLE(),
                        TokenType.of(in.readUnsignedByte()).readValue(in));
            }
            return new RequestFrame(resource, operation, activityId, tokens);
        } catch (IndexOutOfBoundsException e) {
            throw new CorruptedFrameException("A frame ends too soon", e);
        }
    }

    /** Whether this opens the connection. Its tokens are numbered apart from a request's. */
    boolean isHandshake() {
        return resourceCode == CONNECTION && operationCode == CONNECTION;
    }

    boolean hasBody() {
        return isSet(PAYLOAD_PRESENT);
    }

    /** The number by which the client pairs the reply with this request. */
    @Nullable
    Integer requestId() {
        return number(REQUEST_ID);
    }

    boolean isSet(int token) {
        Integer value = number(token);
        return value != null && value != 0;
    }

    /** A token of one byte or of four; null if it is absent or is neither. */
    @Nullable
    Integer number(int token) {
        ByteBuf value = tokens.getOrDefault(token, Unpooled.EMPTY_BUFFER);
        return switch (value.readableBytes()) {
            case Byte.BYTES -> (int) value.getUnsignedByte(0);
            case Integer.BYTES -> value.getIntLE(0);
            default -> null;
        };
    }

    @Nullable
    String text(int token) {
        ByteBuf value = tokens.get(token);
        return value == null ? null : value.toString(UTF_8);
    }

    /** Empty if the token is absent. */
    byte[] bytes(int token) {
        return ByteBufUtil.getBytes(tokens.getOrDefault(token, Unpooled.EMPTY_BUFFER));
    }
}

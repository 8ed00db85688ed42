package io.pentacosm.gremlin.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.core.StreamReadConstraints;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** Messages as JSON without types. */
final class PlainJson {
    private static final String REQUEST_ID = "requestId";
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(RequestValues.MAX_NESTING)
                    .build())
            .build());

    private PlainJson() {}

    static @Nullable Object decode(ByteBuf payload) throws IOException {
        return MAPPER.readValue(ByteBufUtil.getBytes(payload), Object.class);
    }

    static UUID idOf(Map<?, ?> request) {
        return uuid(request.get(REQUEST_ID));
    }

    /** Reads no further than the id, which drivers put first. */
    static @Nullable UUID salvageId(ByteBuf payload) {
        try (JsonParser json = MAPPER.createParser(ByteBufUtil.getBytes(payload))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                json.nextToken();
                if (json.currentName().equals(REQUEST_ID)) {
                    return uuid(json.readValueAs(Object.class));
                }
                json.skipChildren();
            }
            return null;
        } catch (IOException | IllegalArgumentException unreadable) {
            return null;
        }
    }

    private static UUID uuid(@Nullable Object id) {
        Object text = id instanceof Map<?, ?> typed ? typed.get("@value") : id;
        return UUID.fromString(String.valueOf(text instanceof List<?> pair && pair.size() == 2 ? pair.get(1) : text));
    }

    /** Encodes a response whose results are already maps, lists and scalars. */
    static byte[] encode(ResponseMessage response) throws IOException {
        ResponseStatus status = response.getStatus();
        return MAPPER.writeValueAsBytes(object(
                REQUEST_ID,
                Objects.toString(response.getRequestId(), null),
                "status",
                object(
                        "code",
                        status.getCode().getValue(),
                        "attributes",
                        status.getAttributes(),
                        "message",
                        status.getMessage()),
                "result",
                object("data", response.getResult().getData(), "meta", Map.of())));
    }

    /** An object with its fields in the order given: a name, its value, the next name. */
    static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return object;
    }
}

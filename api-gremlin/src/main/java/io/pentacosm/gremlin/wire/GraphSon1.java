package io.pentacosm.gremlin.wire;

import com.google.common.base.Suppliers;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV1;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/**
 * GraphSON 1, which carries scripts only, and is answered in Cosmos DB's shapes. The Java driver's typed variety names
 * a Java class beside each value. TinkerPop would instantiate any class so named; here the names are only dropped.
 */
final class GraphSon1 implements Format {
    private static final String CLASS = "@class";

    private final Supplier<ObjectMapper> typedResponses =
            Suppliers.memoize(() -> new GraphSONMessageSerializerV1().getMapper());

    @Override
    public RequestMessage decode(ByteBuf payload) throws IOException {
        if (!(PlainJson.decode(payload) instanceof Map<?, ?> message)
                || !(message.get("op") instanceof String op)
                || !(message.get("args") instanceof Map<?, ?> arguments)) {
            throw new IOException("A request is an object with requestId, op and args");
        }
        RequestMessage.Builder request = RequestMessage.build(op)
                .overrideRequestId(PlainJson.idOf(message))
                .processor(Objects.toString(message.get("processor"), ""));
        // The class of the arguments stays among them, to show that the client expects types.
        boolean typed = arguments.containsKey(CLASS);
        arguments.forEach((name, value) -> request.addArg(name.toString(), typed ? untyped(value) : value));
        return request.create();
    }

    private static @Nullable Object untyped(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, entry) -> entries.put(key, untyped(entry)));
            entries.remove(CLASS);
            return entries;
        }
        if (!(value instanceof List<?> classAndValue) || classAndValue.size() != 2) {
            return value;
        }
        Object bare = classAndValue.get(1);
        if (bare instanceof List<?> elements) {
            List<@Nullable Object> list = new ArrayList<>();
            elements.forEach(element -> list.add(untyped(element)));
            return list;
        }
        return switch (String.valueOf(classAndValue.get(0))) {
            case "java.lang.Long" -> Long.valueOf(String.valueOf(bare));
            case "java.lang.Float" -> Float.valueOf(String.valueOf(bare));
            case "java.math.BigDecimal" -> new BigDecimal(String.valueOf(bare));
            case "java.util.UUID" -> UUID.fromString(String.valueOf(bare));
            default -> bare;
        };
    }

    @Override
    public @Nullable UUID salvageId(ByteBuf payload) {
        return PlainJson.salvageId(payload);
    }

    @Override
    public byte[] encode(ResponseMessage response, @Nullable RequestMessage request) throws IOException {
        boolean typed = request != null && request.getArgs().containsKey(CLASS);
        ResponseMessage shaped = CosmosShapes.of(response);
        return typed ? typedResponses.get().writeValueAsBytes(shaped) : PlainJson.encode(shaped);
    }
}

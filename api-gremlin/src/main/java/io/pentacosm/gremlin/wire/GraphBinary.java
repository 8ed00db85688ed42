package io.pentacosm.gremlin.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.binary.RequestMessageSerializer;
import org.jspecify.annotations.Nullable;

/** GraphBinary 1, with results as they are or, for the Gremlin Console, as text. */
final class GraphBinary implements Format {
    private static final int ID_OFFSET = 1;

    /** TinkerPop's registry remembers the argument types of every predicate that it has read, so it is renewed. */
    private static final long BYTES_PER_REGISTRY = 4L << 20;

    /** A reply is written a few bytes at a time, which is cheapest into a plain array. */
    private static final ByteBufAllocator ON_HEAP = new UnpooledByteBufAllocator(false);

    private final RequestMessageSerializer requests = new RequestMessageSerializer();
    private final GraphBinaryMessageSerializerV1 responses;
    private final boolean onlyDate;
    private final AtomicLong bytesRead = new AtomicLong();
    private volatile TypeSerializerRegistry types;

    GraphBinary(boolean resultsAsText, boolean onlyDate) {
        this.onlyDate = onlyDate;
        types = newRequestTypes();
        TypeSerializerRegistry.Builder responseTypes = TypeSerializerRegistry.build();
        responses = new GraphBinaryMessageSerializerV1(onlyDate ? Dates.forResponses(responseTypes) : responseTypes);
        if (resultsAsText) {
            // This resets the types, which text does not use.
            responses.configure(
                    Map.of(GraphBinaryMessageSerializerV1.TOKEN_SERIALIZE_RESULT_TO_STRING, true), Map.of());
        }
    }

    private TypeSerializerRegistry newRequestTypes() {
        TypeSerializerRegistry.Builder bounded = BoundedBinaryReader.types();
        return (onlyDate ? Dates.forRequests(bounded) : bounded).create();
    }

    @Override
    public RequestMessage decode(ByteBuf payload) throws IOException {
        if (bytesRead.addAndGet(payload.readableBytes()) > BYTES_PER_REGISTRY) {
            bytesRead.set(0);
            types = newRequestTypes();
        }
        return requests.readValue(payload, new BoundedBinaryReader(types, payload.readableBytes()));
    }

    @Override
    public @Nullable UUID salvageId(ByteBuf payload) {
        int id = payload.readerIndex() + ID_OFFSET;
        return payload.readableBytes() < ID_OFFSET + 2 * Long.BYTES
                ? null
                : new UUID(payload.getLong(id), payload.getLong(id + Long.BYTES));
    }

    @Override
    public byte[] encode(ResponseMessage response, @Nullable RequestMessage request) throws IOException {
        ByteBuf bytes = responses.serializeResponseAsBinary(response, ON_HEAP);
        try {
            return ByteBufUtil.getBytes(bytes);
        } finally {
            bytes.release();
        }
    }
}

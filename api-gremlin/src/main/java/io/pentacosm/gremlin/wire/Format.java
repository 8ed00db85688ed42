package io.pentacosm.gremlin.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** One encoding of messages. A reply is in its request's format. */
interface Format {
    RequestMessage decode(ByteBuf payload) throws IOException;

    /** The id of a request that cannot be decoded, so that its driver can match the error to it. */
    @Nullable
    UUID salvageId(ByteBuf payload);

    /** Encodes a response to this request, which is null if it could not be decoded. */
    byte[] encode(ResponseMessage response, @Nullable RequestMessage request) throws IOException;
}

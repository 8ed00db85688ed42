package io.pentacosm.gremlin.wire;

import com.google.common.base.Throwables;
import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.error.Status;
import io.pentacosm.gremlin.run.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.remote.traversal.DefaultRemoteTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Encodes the replies to one message. */
final class Replies {
    private Replies() {}

    /** With {@code references}, vertices and edges go without their properties. */
    static byte[] encode(Reply reply, Incoming asked, boolean references) {
        Map<String, Object> attributes = new HashMap<>(reply.attributes());
        attributes.put("x-ms-status-code", reply.status().cosmosCode());
        int code = reply.status().code(asked.is(Tokens.OPS_BYTECODE));
        ResponseMessage.Builder response = ResponseMessage.build(asked.id())
                .code(ResponseStatusCode.getFromValue(code))
                .statusMessage(reply.message())
                .statusAttributes(attributes);
        if (!reply.results().isEmpty()) {
            response.result(references ? references(reply.results()) : reply.results());
        }
        try {
            return asked.format().encode(response.create(), asked.request());
        } catch (IOException | RuntimeException failure) {
            throw new GremlinException(
                    Status.UNSERIALIZABLE,
                    "A result cannot be serialized: "
                            + Throwables.getRootCause(failure).getMessage());
        }
    }

    private static List<@Nullable Object> references(List<@Nullable Object> results) {
        List<@Nullable Object> references = new ArrayList<>();
        for (Object result : results) {
            references.add(
                    result instanceof Traverser<?> traverser
                            ? new DefaultRemoteTraverser<Object>(reference(traverser.get()), traverser.bulk())
                            : reference(result));
        }
        return references;
    }

    private static @Nullable Object reference(@Nullable Object value) {
        return ReferenceFactory.<Object>detach(value);
    }
}

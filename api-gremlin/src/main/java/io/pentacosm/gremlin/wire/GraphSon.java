package io.pentacosm.gremlin.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV2;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV3;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV2;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.AbstractGraphSONMessageSerializerV2.GremlinServerModule;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** GraphSON 2 and 3. A script sent in GraphSON 2 is taken to be a Cosmos DB application's, and answered so. */
final class GraphSon implements Format {
    /** A typed value is an object around an array or object. */
    private static final int MAX_JSON_NESTING = 2 * RequestValues.MAX_NESTING;

    private final boolean version2;
    private final ObjectMapper requests;
    private final ObjectMapper responses;

    GraphSon(GraphSONVersion version, boolean typedResults, boolean onlyDate) {
        version2 = version == GraphSONVersion.V2_0;
        requests = mapper(version, TypeInfo.PARTIAL_TYPES)
                .addCustomModule(RequestDeserializers.module())
                .maxNestingDepth(MAX_JSON_NESTING)
                .create()
                .createMapper();
        // Only results may hold a graph, which subgraph() makes.
        responses = mapper(version, typedResults ? TypeInfo.PARTIAL_TYPES : TypeInfo.NO_TYPES)
                .addRegistry(version2 ? TinkerIoRegistryV2.instance() : TinkerIoRegistryV3.instance())
                .create()
                .createMapper();
        if (onlyDate) {
            // Last, so as to win over the extended types' module.
            requests.registerModule(Dates.graphSonModule());
            responses.registerModule(Dates.graphSonModule());
        }
    }

    private static GraphSONMapper.Builder mapper(GraphSONVersion version, TypeInfo typeInfo) {
        return GraphSONMapper.build()
                .version(version)
                .typeInfo(typeInfo)
                .addCustomModule(
                        version == GraphSONVersion.V2_0 ? GraphSONXModuleV2.build() : GraphSONXModuleV3.build())
                .addCustomModule(new GremlinServerModule());
    }

    @Override
    public RequestMessage decode(ByteBuf payload) throws IOException {
        return requests.readValue(ByteBufUtil.getBytes(payload), RequestMessage.class);
    }

    @Override
    public @Nullable UUID salvageId(ByteBuf payload) {
        return PlainJson.salvageId(payload);
    }

    @Override
    public byte[] encode(ResponseMessage response, @Nullable RequestMessage request) throws IOException {
        boolean cosmos = version2 && request != null && request.getOp().equals(Tokens.OPS_EVAL);
        return cosmos ? PlainJson.encode(CosmosShapes.of(response)) : responses.writeValueAsBytes(response);
    }
}

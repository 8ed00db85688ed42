package io.pentacosm.gremlin.wire;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;

/** The formats by MIME type. Each is made on first use, as it loads several hundred classes. */
final class Formats {
    static final String JSON = "application/json";

    private static final String GRAPHSON_1 = "application/vnd.gremlin-v1.0+json";
    private static final String GRAPHSON_2 = "application/vnd.gremlin-v2.0+json";
    private static final String GRAPHSON_3 = "application/vnd.gremlin-v3.0+json";
    private static final String GRAPHBINARY = "application/vnd.graphbinary-v1.0";
    private static final String UNTYPED = ";types=false";

    private static final Map<String, Supplier<Format>> MAKERS = Map.of(
            JSON,
            () -> new GraphSon1(),
            GRAPHSON_1,
            () -> new GraphSon1(),
            GRAPHSON_1 + UNTYPED,
            () -> new GraphSon1(),
            GRAPHSON_2,
            () -> new GraphSon(GraphSONVersion.V2_0, true),
            GRAPHSON_2 + UNTYPED,
            () -> new GraphSon(GraphSONVersion.V2_0, false),
            GRAPHSON_3,
            () -> new GraphSon(GraphSONVersion.V3_0, true),
            GRAPHSON_3 + UNTYPED,
            () -> new GraphSon(GraphSONVersion.V3_0, false),
            GRAPHBINARY,
            () -> new GraphBinary(false),
            GRAPHBINARY + "-stringd",
            () -> new GraphBinary(true));
    private static final Map<String, Format> MADE = new ConcurrentHashMap<>();

    private Formats() {}

    static boolean isKnown(String mimeType) {
        return MAKERS.containsKey(mimeType);
    }

    static boolean isLoaded(String mimeType) {
        return MADE.containsKey(mimeType);
    }

    /** Blocks on first use. An unknown type gets plain JSON, in which to say so. */
    static Format load(String mimeType) {
        Supplier<Format> maker = MAKERS.get(mimeType);
        return maker == null ? load(JSON) : MADE.computeIfAbsent(mimeType, type -> maker.get());
    }
}

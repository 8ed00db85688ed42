package io.pentacosm.gremlin.wire;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;

/** The formats by MIME type. Each is made on first use, as it loads several hundred classes. */
final class Formats {
    static final String JSON = "application/json";

    private static final String GRAPHSON_1 = "application/vnd.gremlin-v1.0+json";
    private static final String GRAPHSON_2 = "application/vnd.gremlin-v2.0+json";
    private static final String GRAPHSON_3 = "application/vnd.gremlin-v3.0+json";
    private static final String GRAPHBINARY = "application/vnd.graphbinary-v1.0";
    private static final String UNTYPED = ";types=false";

    private static final Map<String, Function<Boolean, Format>> MAKERS = Map.of(
            JSON,
            onlyDate -> new GraphSon1(),
            GRAPHSON_1,
            onlyDate -> new GraphSon1(),
            GRAPHSON_1 + UNTYPED,
            onlyDate -> new GraphSon1(),
            GRAPHSON_2,
            onlyDate -> new GraphSon(GraphSONVersion.V2_0, true, onlyDate),
            GRAPHSON_2 + UNTYPED,
            onlyDate -> new GraphSon(GraphSONVersion.V2_0, false, onlyDate),
            GRAPHSON_3,
            onlyDate -> new GraphSon(GraphSONVersion.V3_0, true, onlyDate),
            GRAPHSON_3 + UNTYPED,
            onlyDate -> new GraphSon(GraphSONVersion.V3_0, false, onlyDate),
            GRAPHBINARY,
            onlyDate -> new GraphBinary(false, onlyDate),
            GRAPHBINARY + "-stringd",
            onlyDate -> new GraphBinary(true, onlyDate));

    private static final Map<Variant, Format> MADE = new ConcurrentHashMap<>();

    private record Variant(String mimeType, boolean onlyDate) {}

    private Formats() {}

    static boolean isKnown(String mimeType) {
        return MAKERS.containsKey(mimeType);
    }

    static boolean isLoaded(String mimeType, Driver driver) {
        return MADE.containsKey(new Variant(mimeType, driver.knowsOnlyDate()));
    }

    /** Blocks on first use. An unknown type gets plain JSON, in which to say so. */
    static Format load(String mimeType, Driver driver) {
        Function<Boolean, Format> maker = MAKERS.get(mimeType);
        return maker == null
                ? load(JSON, driver)
                : MADE.computeIfAbsent(
                        new Variant(mimeType, driver.knowsOnlyDate()), variant -> maker.apply(variant.onlyDate()));
    }
}

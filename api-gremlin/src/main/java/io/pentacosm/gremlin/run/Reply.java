package io.pentacosm.gremlin.run;

import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.error.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One message in answer to a request: a batch of results, or a failure. */
public record Reply(Status status, String message, Map<String, Object> attributes, List<@Nullable Object> results) {
    public static Reply empty(Status status) {
        return new Reply(status, "", Map.of(), List.of());
    }

    public static Reply of(GremlinException failure) {
        return of(failure, Map.of());
    }

    static Reply of(GremlinException failure, Map<String, Object> costs) {
        Map<String, Object> attributes = new HashMap<>(costs);
        attributes.putAll(failure.attributes());
        return new Reply(failure.status(), String.valueOf(failure.getMessage()), attributes, List.of());
    }

    public boolean isFailure() {
        return status.cosmosCode() != Status.SUCCESS.cosmosCode();
    }
}

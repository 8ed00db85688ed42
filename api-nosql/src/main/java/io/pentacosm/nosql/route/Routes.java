package io.pentacosm.nosql.route;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.vertx.core.Future;
import java.util.Locale;
import java.util.function.Function;

/** Which handler serves which operation on which kind of resource. A new operation is a row here and a method. */
public final class Routes {
    /** What the service charges for reading or changing a definition. No throughput pays for it. */
    private static final double METADATA_CHARGE = 1;

    /** A handler, with the name under which its requests are counted. It starts on the event loop. */
    public record Route(String name, Function<Call, Future<Response>> handler) {}

    private final Table<ResourceType, Operation, Route> routes = HashBasedTable.create();

    /** Adds a handler that never blocks. */
    public void add(ResourceType type, Operation operation, Function<Call, Future<Response>> handler) {
        routes.put(type, operation, new Route((type + "." + operation).toLowerCase(Locale.ROOT), handler));
    }

    /** Adds a handler that runs on a worker. */
    public void addBlocking(ResourceType type, Operation operation, Function<Call, Response> handler) {
        add(type, operation, call -> call.onWorker(() -> handler.apply(call)));
    }

    /** Adds a handler of definitions, which runs on a worker for a flat charge. */
    public void addMetadata(ResourceType type, Operation operation, Function<Call, Response> handler) {
        addBlocking(type, operation, call -> {
            call.meter().add(METADATA_CHARGE);
            return handler.apply(call);
        });
    }

    /**
     * Adds a handler that only looks at the catalog, for a flat charge. Clients route by these and wait half a second for
     * them, so they must not queue behind long queries for a worker.
     */
    public void addRouting(ResourceType type, Operation operation, Function<Call, Response> handler) {
        add(type, operation, call -> {
            call.meter().add(METADATA_CHARGE);
            return Future.succeededFuture(handler.apply(call));
        });
    }

    /** Refuses every operation on a kind of resource that the service has and this server lacks. */
    public void refuse(ResourceType type, String feature) {
        for (Operation operation : Operation.values()) {
            add(type, operation, call -> Future.failedFuture(NoSqlException.unsupported(feature)));
        }
    }

    public Route find(RequestHead head) {
        Route route = routes.get(head.path().type(), head.operation());
        if (route == null || !head.operation().appliesTo(head.path())) {
            throw new NoSqlException(Status.METHOD_NOT_ALLOWED, "The resource does not allow this operation.");
        }
        return route;
    }
}

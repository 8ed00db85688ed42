package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.cassandra.CassandraMatrixClient;
import io.pentacosm.gateway.gremlin.GremlinMatrixClient;
import io.pentacosm.gateway.mongo.MongoMatrixClient;
import io.pentacosm.gateway.nosql.NoSqlMatrixClient;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.table.TableMatrixClient;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The five official clients of one server, each connected on first use. */
public final class Clients implements AutoCloseable {
    private static final Clients SHARED = new Clients(TestServer.shared().endpoints());

    private final Endpoints endpoints;
    private final Map<Api, ApiClient> connected = new EnumMap<>(Api.class);

    public Clients(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    /** A client of the shared server. */
    static ApiClient shared(Api api) {
        return SHARED.of(api);
    }

    /** All five, or those that {@code -Dapis=mongo,table} names. */
    static List<Api> apis() {
        String wanted = System.getProperty("apis");
        return Stream.of(Api.values())
                .filter(api -> wanted == null || wanted.contains(api.id()))
                .toList();
    }

    public synchronized ApiClient of(Api api) {
        return connected.computeIfAbsent(api, this::connect);
    }

    @Override
    public synchronized void close() {
        connected.values().forEach(ApiClient::close);
    }

    private ApiClient connect(Api api) {
        return switch (api) {
            case NOSQL -> new NoSqlMatrixClient(endpoints);
            case MONGO -> new MongoMatrixClient(endpoints);
            case CASSANDRA -> new CassandraMatrixClient(endpoints);
            case GREMLIN -> new GremlinMatrixClient(endpoints);
            case TABLE -> new TableMatrixClient(endpoints);
        };
    }
}

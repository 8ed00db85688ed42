package io.pentacosm.gateway.matrix;

import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The five official clients of one server, each connected on first use. */
final class Clients implements AutoCloseable {
    private static final Clients SHARED = new Clients(() -> TestServer.shared().endpoints());

    private final Supplier<Endpoints> endpoints;
    private final Map<Api, ApiClient> connected = new EnumMap<>(Api.class);

    Clients(Supplier<Endpoints> endpoints) {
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

    synchronized ApiClient of(Api api) {
        return connected.computeIfAbsent(api, this::connect);
    }

    @Override
    public synchronized void close() {
        connected.values().forEach(ApiClient::close);
    }

    private ApiClient connect(Api api) {
        String name = api == Api.MONGO ? "Mongo" : api == Api.NOSQL ? "NoSql" : api.title();
        try {
            return Class.forName("io.pentacosm.gateway." + api.id() + "." + name + "MatrixClient")
                    .asSubclass(ApiClient.class)
                    .getConstructor(Endpoints.class)
                    .newInstance(endpoints.get());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}

package io.pentacosm.gateway.server;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The gateway's own paths on the NoSQL port. All others belong to the NoSQL API. */
final class GatewayRoutes implements Handler<HttpServerRequest> {
    private final Supplier<Future<Certificate>> certificate;
    private final Handler<HttpServerRequest> noSql;
    private volatile BooleanSupplier ready = () -> false;

    GatewayRoutes(Supplier<Future<Certificate>> certificate, Handler<HttpServerRequest> noSql) {
        this.certificate = certificate;
        this.noSql = noSql;
    }

    /** From now on the server is ready whenever its store is. */
    void becomeReady(BooleanSupplier storeAvailable) {
        ready = storeAvailable;
    }

    @Override
    public void handle(HttpServerRequest request) {
        switch (String.valueOf(request.path())) {
            case "/ready" -> sendReadiness(request, ready.getAsBoolean());
            case "/_explorer/emulator.pem" -> sendCertificate(request);
            default -> noSql.handle(request);
        }
    }

    private static void sendReadiness(HttpServerRequest request, boolean isReady) {
        request.response().setStatusCode(isReady ? 200 : 503).end(isReady ? "ready\n" : "not ready\n");
    }

    /** Scripts written for the official emulator fetch the certificate from here. */
    private void sendCertificate(HttpServerRequest request) {
        certificate
                .get()
                .onSuccess(made -> request.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, "application/x-pem-file")
                        .end(made.pem()))
                .onFailure(failure -> request.response().setStatusCode(500).end(failure.getMessage()));
    }
}

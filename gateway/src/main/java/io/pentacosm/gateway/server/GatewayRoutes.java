package io.pentacosm.gateway.server;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Supplier;

/** The gateway's own paths on the NoSQL port. All others belong to the NoSQL API. */
final class GatewayRoutes implements Handler<HttpServerRequest> {
    private final Supplier<Future<Certificate>> certificate;
    private final Handler<HttpServerRequest> noSql;
    private volatile boolean ready;

    GatewayRoutes(Supplier<Future<Certificate>> certificate, Handler<HttpServerRequest> noSql) {
        this.certificate = certificate;
        this.noSql = noSql;
    }

    void becomeReady() {
        ready = true;
    }

    @Override
    public void handle(HttpServerRequest request) {
        switch (String.valueOf(request.path())) {
            case "/ready" -> request.response().setStatusCode(ready ? 200 : 503).end(ready ? "ready\n" : "not ready\n");
            case "/_explorer/emulator.pem" -> sendCertificate(request);
            default -> noSql.handle(request);
        }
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

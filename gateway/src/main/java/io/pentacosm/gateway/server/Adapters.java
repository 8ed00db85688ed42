package io.pentacosm.gateway.server;

import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.host.RequestLog;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetSocket;
import java.util.function.Function;

/** The five adapters. This is the only class of the server that names them. */
final class Adapters {
    private final Vertx vertx;
    private final AccountKeys keys;
    private final Function<Api, RequestLog> logs;
    private final Resources resources;

    Adapters(Vertx vertx, AccountKeys keys, Function<Api, RequestLog> logs, Resources resources) {
        this.vertx = vertx;
        this.keys = keys;
        this.logs = logs;
        this.resources = resources;
    }

    Handler<HttpServerRequest> noSql() {
        return request -> request.response().setStatusCode(501).end();
    }

    Handler<NetSocket> mongo() {
        return NetSocket::close;
    }

    Handler<NetSocket> cassandra() {
        return NetSocket::close;
    }

    Handler<HttpServerRequest> gremlin() {
        return request -> request.response().setStatusCode(501).end();
    }

    Handler<HttpServerRequest> table() {
        return request -> request.response().setStatusCode(501).end();
    }

    @Override
    public String toString() {
        return "" + vertx + keys + logs + resources.hashCode();
    }
}

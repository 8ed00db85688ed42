package io.pentacosm.nosql.dispatch;

import io.pentacosm.core.Account;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.host.RequestLog;
import io.pentacosm.nosql.auth.Authenticator;
import io.pentacosm.nosql.auth.Credential;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Request;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Errors;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.route.Routes.Route;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** Serves requests for both transports, in two steps, so that nobody unknown gets a body buffered. */
public final class Dispatcher {
    private static final String REFUSED = "refused";

    /** A request whose sender is known and whose operation exists. */
    public record Admission(Credential credential, Route route) {}

    private final Vertx vertx;
    private final Account account;
    private final Authenticator authenticator;
    private final Routes routes;
    private final RequestLog log;

    public Dispatcher(Vertx vertx, Account account, Authenticator authenticator, Routes routes, RequestLog log) {
        this.vertx = vertx;
        this.account = account;
        this.authenticator = authenticator;
        this.routes = routes;
        this.log = log;
    }

    /** Throws if the request is not to be served; the transport then answers with {@link #refuse}. */
    public Admission admit(RequestHead head) {
        return new Admission(authenticator.authenticate(head), routes.find(head));
    }

    /** The answer to a request that never reached its handler. */
    public Response refuse(Throwable failure) {
        log.answered(REFUSED, System.nanoTime(), true);
        return Errors.toResponse(failure).with(Header.REQUEST_CHARGE, 0);
    }

    /** Call this on an event loop. The future completes there, and never fails. */
    public Future<Response> serve(Admission admission, Request request) {
        long startNanos = System.nanoTime();
        Call call = new Call(account, vertx.getOrCreateContext(), request);
        return Future.succeededFuture(call)
                .compose(admission.credential()::authorize)
                .compose(authorized -> {
                    call.settleConsistency();
                    return Sessions.check(call);
                })
                .compose(checked -> admission.route().handler().apply(call))
                .otherwise(Errors::toResponse)
                .map(response -> {
                    Status status = response.status();
                    log.answered(
                            admission.route().name(), startNanos, status.isFailure() && status != Status.NOT_FOUND);
                    describe(call, response);
                    return response.with(Header.REQUEST_CHARGE, call.meter().charge());
                });
    }

    private static void describe(Call call, Response response) {
        try {
            call.nameOwner(response);
            Sessions.describe(call, response);
        } catch (CoreException | NoSqlException dropped) {
            // The parent went after the request was served, and the answer stands without these headers.
        }
    }
}

package io.pentacosm.nosql;

import io.pentacosm.core.Account;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.host.RequestLog;
import io.pentacosm.nosql.auth.Authenticator;
import io.pentacosm.nosql.batch.BatchHandlers;
import io.pentacosm.nosql.dispatch.BodyBudget;
import io.pentacosm.nosql.dispatch.Dispatcher;
import io.pentacosm.nosql.item.ItemHandlers;
import io.pentacosm.nosql.item.ProcedureHandlers;
import io.pentacosm.nosql.item.QueryHandlers;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.resource.AccountHandlers;
import io.pentacosm.nosql.resource.ContainerHandlers;
import io.pentacosm.nosql.resource.DatabaseHandlers;
import io.pentacosm.nosql.resource.KeyRangeHandlers;
import io.pentacosm.nosql.resource.OfferHandlers;
import io.pentacosm.nosql.resource.PermissionHandlers;
import io.pentacosm.nosql.resource.ScriptHandlers;
import io.pentacosm.nosql.resource.UserHandlers;
import io.pentacosm.nosql.rest.RestExchange;
import io.pentacosm.nosql.route.Routes;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;

/** The NoSQL API of one account. One instance serves all event loops. */
public final class NoSqlApi implements Handler<HttpServerRequest>, AutoCloseable {
    private final Vertx vertx;
    private final Dispatcher dispatcher;
    private final BodyBudget budget = new BodyBudget();

    public NoSqlApi(Vertx vertx, Account account, AccountKeys keys, RequestLog log) {
        this.vertx = vertx;
        Routes routes = new Routes();
        AccountHandlers.addTo(routes);
        DatabaseHandlers.addTo(routes);
        ContainerHandlers.addTo(routes);
        KeyRangeHandlers.addTo(routes);
        ItemHandlers.addTo(routes);
        QueryHandlers.addTo(routes);
        BatchHandlers.addTo(routes);
        ProcedureHandlers.addTo(routes);
        ScriptHandlers.addTo(routes);
        OfferHandlers.addTo(routes);
        UserHandlers.addTo(routes);
        PermissionHandlers.addTo(routes, keys);
        routes.refuse(ResourceType.ATTACHMENT, "attachments");
        routes.refuse(ResourceType.ENCRYPTION_KEY, "client encryption keys");
        dispatcher = new Dispatcher(
                vertx, account, new Authenticator(keys, account.settings().clock()), routes, log);
    }

    @Override
    public void handle(HttpServerRequest request) {
        new RestExchange(vertx, dispatcher, budget, request).start();
    }

    /** Nothing outlives a request, so there is nothing to release. */
    @Override
    public void close() {}
}

package io.pentacosm.mongo.request;

import static io.pentacosm.mongo.error.ErrorCode.UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.core.Account;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.RequestLog;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.Namespaces;
import io.pentacosm.mongo.error.Failures;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.TimeLimit;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Values;
import io.pentacosm.mongo.wire.Conversation;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.bson.BsonDouble;

/** Checks each command, runs it on the right thread, and turns whatever comes of it into a reply. */
public record Dispatcher(CommandTable table, Namespaces namespaces, RequestLog log) {
    private static final BsonDouble OK = new BsonDouble(1);

    public Conversation converseWith(Client client) {
        return new Conversation() {
            @Override
            public boolean isLoggedIn() {
                return client.access() != null;
            }

            @Override
            public CompletableFuture<BsonDocument> run(BsonDocument command) {
                return answer(client, command);
            }

            @Override
            public void closed() {
                client.setAccess(null);
            }
        };
    }

    private CompletableFuture<BsonDocument> answer(Client client, BsonDocument body) {
        long startNanos = System.nanoTime();
        String operation = "unknown";
        CompletableFuture<BsonDocument> result;
        try {
            Command command = table.require(Values.firstName(body));
            operation = command.name();
            result = start(command, admit(command, client, body));
        } catch (RuntimeException failure) {
            result = CompletableFuture.failedFuture(failure);
        }
        String logged = operation;
        return result.handle((reply, failure) -> {
            log.answered(logged, startNanos, failure != null);
            return failure == null
                    ? succeeded(reply, body)
                    : Failures.toError(failure).toReply();
        });
    }

    private Request admit(Command command, Client client, BsonDocument body) {
        Access access = client.access();
        if (access == null && !command.is(Trait.ANONYMOUS)) {
            throw UNAUTHORIZED.error("Command " + command.name() + " requires authentication");
        }
        Arguments arguments = new Arguments(body.getFirstKey(), body);
        String database = arguments.requiredString("$db");
        Account account = namespaces.account();
        // Other APIs have other rules for names, and what they made can be reached.
        if (access == null || account.findDatabase(database) == null) {
            Namespace.checkDatabaseName(database);
        }
        if (command.is(Trait.ADMIN) && !database.equals("admin")) {
            throw UNAUTHORIZED.error(command.name() + " may only be run against the admin database.");
        }
        GenericArguments.check(command, arguments);
        DataAccess data =
                new DataAccess(namespaces, account.meter(), requireNonNullElse(access, Access.READ_ONLY), null);
        if (command.is(Trait.WRITES)) {
            data.requireWritable();
        }
        if (arguments.has("txnNumber")) {
            throw MongoError.unsupported("A transaction or retryable write");
        }
        return new Request(
                body.getFirstKey(),
                database,
                body,
                client,
                data,
                new TimeLimit(GenericArguments.maxTimeMillis(arguments)));
    }

    private CompletableFuture<BsonDocument> start(Command command, Request request) {
        if (command.is(Trait.INSTANT)) {
            return completedFuture(command.handler().run(request));
        }
        CompletableFuture<BsonDocument> quick = table.tryShortcut(command, request);
        return quick != null
                ? quick
                : CompletableFuture.supplyAsync(
                        () -> command.handler().run(request),
                        namespaces.account().workers());
    }

    private static BsonDocument succeeded(BsonDocument reply, BsonDocument body) {
        MongoError unmet = GenericArguments.unmetWriteConcern(body);
        if (unmet != null) {
            BsonDocument error = unmet.toReply();
            error.remove("ok");
            reply.put("writeConcernError", error);
        }
        return reply.append("ok", OK);
    }
}

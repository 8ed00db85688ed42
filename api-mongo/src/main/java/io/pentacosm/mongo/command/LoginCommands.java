package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.PROTOCOL_ERROR;
import static io.pentacosm.mongo.request.Trait.ANONYMOUS;
import static io.pentacosm.mongo.request.Trait.INSTANT;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.value.Values.doc;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.mongo.auth.Credentials;
import io.pentacosm.mongo.auth.Mechanism;
import io.pentacosm.mongo.auth.ScramExchange;
import io.pentacosm.mongo.request.Client;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDocument;

/** SASL. The user is the account's name and the password one of its keys, whichever database the client names. */
record LoginCommands(Credentials credentials) {
    private static final int CONVERSATION_ID = 1;

    void addTo(CommandTable table) {
        table.add("saslStart", request -> start(request.client(), request.arguments()), ANONYMOUS, INSTANT, STABLE);
        table.add("saslContinue", LoginCommands::proceed, ANONYMOUS, STABLE);
        table.add("logout", LoginCommands::logout, ANONYMOUS, INSTANT);
        table.add("connectionStatus", LoginCommands::status, ANONYMOUS, INSTANT);
    }

    BsonDocument start(Client client, Arguments arguments) {
        ScramExchange exchange = new ScramExchange(
                credentials, Mechanism.named(arguments.requiredString("mechanism")), payload(arguments));
        client.setExchange(exchange, !arguments.nested("options").flag("skipEmptyExchange", false));
        return step(false, exchange.challenge());
    }

    private static BsonDocument proceed(Request request) {
        Client client = request.client();
        ScramExchange exchange = client.exchange();
        boolean endsEmpty = client.awaitsEmptyMessage();
        // Whatever comes of it, a challenge is answered only once.
        client.setExchange(null, false);
        if (exchange == null) {
            if (!endsEmpty) {
                throw PROTOCOL_ERROR.error("No SASL session state found");
            }
            return step(true, "");
        }
        ScramExchange.Success success = exchange.finish(payload(request.arguments()));
        client.setAccess(success.access());
        client.setExchange(null, endsEmpty);
        return step(!endsEmpty, success.serverFinal());
    }

    private static String payload(Arguments arguments) {
        return new String(
                arguments
                        .required("payload", arguments.typed("payload", BsonBinary.class, "binData"))
                        .getData(),
                UTF_8);
    }

    private static BsonDocument step(boolean done, String payload) {
        return doc("conversationId", CONVERSATION_ID, "done", done, "payload", new BsonBinary(payload.getBytes(UTF_8)));
    }

    private static BsonDocument logout(Request request) {
        request.client().setAccess(null);
        return doc();
    }

    private static BsonDocument status(Request request) {
        Access access = request.client().access();
        BsonDocument info = doc(
                "authenticatedUsers",
                access == null ? List.of() : List.of(doc("user", AccountKeys.ACCOUNT_NAME, "db", "admin")),
                "authenticatedUserRoles",
                access == null
                        ? List.of()
                        : List.of(
                                doc("role", access == Access.READ_WRITE ? "root" : "readAnyDatabase", "db", "admin")));
        if (request.accept("showPrivileges").flag("showPrivileges", false)) {
            info.put(
                    "authenticatedUserPrivileges",
                    new BsonArray(access == null ? List.of() : List.of(privilege(access))));
        }
        return doc("authInfo", info);
    }

    private static BsonDocument privilege(Access access) {
        List<String> actions = new ArrayList<>(List.of(
                "changeStream",
                "collStats",
                "dbStats",
                "find",
                "killCursors",
                "listCollections",
                "listDatabases",
                "listIndexes"));
        if (access == Access.READ_WRITE) {
            actions.addAll(List.of(
                    "collMod",
                    "createCollection",
                    "createIndex",
                    "dropCollection",
                    "dropDatabase",
                    "dropIndex",
                    "insert",
                    "remove",
                    "update"));
        }
        return doc("resource", doc("db", "", "collection", ""), "actions", actions);
    }
}

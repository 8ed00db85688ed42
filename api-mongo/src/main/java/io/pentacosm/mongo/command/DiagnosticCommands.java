package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.INVALID_OPTIONS;
import static io.pentacosm.mongo.request.Trait.ADMIN;
import static io.pentacosm.mongo.request.Trait.ANONYMOUS;
import static io.pentacosm.mongo.request.Trait.INSTANT;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.auth.Mechanism;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Types;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** What shells and tools ask about the server. */
final class DiagnosticCommands {
    private static final BsonDocument PARAMETERS = doc(
            "featureCompatibilityVersion",
            doc("version", "7.0"),
            "authenticationMechanisms",
            Stream.of(Mechanism.values()).map(Mechanism::saslName).toList());

    void addTo(CommandTable table) {
        table.add("getParameter", DiagnosticCommands::parameters, ADMIN, INSTANT);
        table.add("getLog", DiagnosticCommands::log, ADMIN, INSTANT);
        table.add("listCommands", request -> describe(table), ANONYMOUS, INSTANT);
        table.add("whatsmyuri", request -> doc("you", request.client().address()), INSTANT);
    }

    private static BsonDocument parameters(Request request) {
        BsonDocument asked = Documents.fields(PARAMETERS);
        if (!"*".equals(Types.text(request.operand()))) {
            asked.keySet().retainAll(request.body().keySet());
        }
        if (asked.isEmpty()) {
            throw INVALID_OPTIONS.error("no option found to get");
        }
        return asked;
    }

    /** The server's own log is not shown to clients, and it has no warnings for a shell to print. */
    private static BsonDocument log(Request request) {
        return switch (request.arguments().requiredString("getLog")) {
            case "*" -> doc("names", List.of("startupWarnings"));
            case "startupWarnings" -> doc("totalLinesWritten", 0, "log", List.of());
            default -> throw MongoError.unsupported("Any log but startupWarnings");
        };
    }

    private static BsonDocument describe(CommandTable table) {
        BsonDocument commands = new BsonDocument();
        table.all()
                .forEach((name, command) -> commands.put(
                        name,
                        doc(
                                "help",
                                "",
                                "requiresAuth",
                                !command.is(ANONYMOUS),
                                "adminOnly",
                                command.is(ADMIN),
                                "apiVersions",
                                command.is(STABLE) ? List.of("1") : List.of())));
        return doc("commands", commands);
    }
}

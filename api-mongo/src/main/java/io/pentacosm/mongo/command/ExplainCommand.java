package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.ILLEGAL_OPERATION;
import static io.pentacosm.mongo.error.ErrorCode.INVALID_LENGTH;
import static io.pentacosm.mongo.request.Trait.READS;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.source.Statistics;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.write.Mutation;
import java.util.List;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** {@code explain}. Explaining a write runs only its query, and changes nothing. */
record ExplainCommand(CommandTable table) {
    void addTo() {
        table.add("explain", this::explain, READS, STABLE);
    }

    private BsonDocument explain(Request request) {
        Arguments arguments = request.accept("verbosity");
        String verbosity = requireNonNullElse(
                arguments.choice("verbosity", Explanations.PLAN_ONLY, "executionStats", "allPlansExecution"),
                "allPlansExecution");
        BsonDocument command = arguments.requiredDocument("explain");
        Request inner = request.inner(command);
        String name = table.require(inner.name()).name();
        BsonDocument reply = doc("explainVersion", "1");
        reply.putAll(
                switch (name) {
                    case "aggregate" -> ofPipeline(request, command, verbosity);
                    case "find" -> ofRead(inner, FindCommand.parse(inner), verbosity);
                    case "count", "distinct" -> ofRead(inner, Read.of(inner), verbosity);
                    case "update", "delete", "findAndModify" ->
                        Explanations.of(
                                request.data(),
                                inner.namespace(),
                                mutationOf(inner, name)
                                        .compile(inner, inner.namespace(), Mutation.Image.NONE, 0)
                                        .query(),
                                verbosity);
                    default -> throw ILLEGAL_OPERATION.error("Cannot explain cmd: " + name);
                });
        return reply.append("command", command)
                .append("serverInfo", doc("host", Statistics.HOST, "version", HandshakeCommands.VERSION));
    }

    private BsonDocument ofRead(Request request, Read read, String verbosity) {
        if (request.namespaces().view(read.namespace()) == null) {
            return Explanations.of(request.data(), read.namespace(), read.query(), verbosity);
        }
        return ofPipeline(
                request,
                doc("aggregate", read.namespace().collection(), "pipeline", read.asPipeline(), "cursor", doc()),
                verbosity);
    }

    private BsonDocument ofPipeline(Request request, BsonDocument command, String verbosity) {
        return table.require("aggregate")
                .handler()
                .run(request.inner(Documents.fields(command)
                        .append("explain", BsonBoolean.TRUE)
                        .append("$verbosity", new BsonString(verbosity))));
    }

    private static MutationSource mutationOf(Request request, String name) {
        Arguments arguments = request.arguments();
        if (name.equals("findAndModify")) {
            return MutationSource.read(
                    arguments, arguments.documentOrEmpty("query"), arguments.value("update"), false, false);
        }
        List<BsonDocument> statements = arguments.requiredDocuments(name + "s");
        if (statements.size() != 1) {
            throw INVALID_LENGTH.error("explained write batches must be of size 1");
        }
        Arguments statement = new Arguments(name + "." + name + "s", statements.get(0));
        return name.equals("update") ? WriteCommands.update(statement) : WriteCommands.delete(statement);
    }
}

package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.TRANSACTIONAL;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonValue;

/** Continues and ends cursors. */
record CursorCommands(Cursors cursors) {
    void addTo(CommandTable table) {
        table.add("getMore", request -> cursors.nextBatch(more(request)), TRANSACTIONAL, STABLE);
        table.addShortcut("getMore", request -> cursors.awaitBatch(more(request)));
        table.add("killCursors", this::killCursors, TRANSACTIONAL, STABLE);
    }

    private static Cursors.More more(Request request) {
        Arguments arguments = request.accept("collection", "batchSize", "term");
        if (arguments.typed("term", BsonInt64.class, "long") != null) {
            throw MongoError.unsupported("The replication option term");
        }
        long id = arguments
                .required("getMore", arguments.typed("getMore", BsonInt64.class, "long"))
                .getValue();
        Namespace namespace = Namespace.of(request.database(), arguments.requiredString("collection"));
        long batchSize = arguments.count("batchSize", 0);
        return new Cursors.More(request, id, namespace.toString(), batchSize == 0 ? Long.MAX_VALUE : batchSize);
    }

    private BsonDocument killCursors(Request request) {
        Arguments arguments = request.accept("cursors");
        request.namespace();
        List<BsonValue> ids = arguments.required("cursors", arguments.array("cursors")).stream()
                .filter(id -> !id.isNull())
                .toList();
        for (BsonValue id : ids) {
            if (!id.isInt64()) {
                throw arguments.wrongType("cursors", id, "long");
            }
        }
        Map<Boolean, List<BsonValue>> killed = ids.stream()
                .collect(Collectors.partitioningBy(
                        id -> cursors.kill(id.asInt64().getValue())));
        return doc(
                "cursorsKilled",
                killed.get(true),
                "cursorsNotFound",
                killed.get(false),
                "cursorsAlive",
                List.of(),
                "cursorsUnknown",
                List.of());
    }
}

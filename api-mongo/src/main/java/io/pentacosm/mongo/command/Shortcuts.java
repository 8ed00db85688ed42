package io.pentacosm.mongo.command;

import io.pentacosm.core.item.ItemKey;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.Pinning;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.GenericArguments;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Values;
import io.pentacosm.mongo.write.Statement;
import io.pentacosm.mongo.write.WriteBatch;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The point read and the single write by {@code _id}, which need no worker thread: their work is small and bounded. */
final class Shortcuts {
    private static final int MAX_STATEMENT_BYTES = 64 * 1024;
    private static final Set<String> POINT_READ_FIELDS = Set.of("find", "filter", "limit", "singleBatch", "batchSize");
    private static final Set<String> SIMPLE_STATEMENT_FIELDS = Set.of("q", "u", "limit", "multi", "upsert");
    private static final Set<String> CHEAP_OPERATORS = Set.of("$set", "$unset", "$inc", "$setOnInsert", "$currentDate");

    private Shortcuts() {}

    static void addTo(CommandTable table) {
        table.addShortcut("find", Shortcuts::find);
        table.addShortcut("insert", request -> write(request, "documents", document -> true));
        table.addShortcut(
                "update",
                request -> write(request, "updates", statement -> isById(statement) && isCheap(statement.get("u"))));
        table.addShortcut("delete", request -> write(request, "deletes", Shortcuts::isById));
    }

    private static @Nullable CompletableFuture<BsonDocument> find(Request request) {
        Arguments arguments = request.arguments();
        BsonValue filter = arguments.value("filter");
        if (filter == null
                || !isIdEquality(filter)
                || !request.body().keySet().stream()
                        .allMatch(name -> POINT_READ_FIELDS.contains(name) || GenericArguments.NAMES.contains(name))
                || arguments.count("limit", 0) > 1
                || arguments.count("batchSize", 1) == 0
                || !(request.body().get("singleBatch", BsonBoolean.TRUE) instanceof BsonBoolean)) {
            return null;
        }
        StoredCollection collection = plainCollection(request);
        if (collection == null) {
            return null;
        }
        Filter parsed = Filter.parse(filter.asDocument(), QueryContext.start(request.timeLimit()));
        ItemKey key = Pinning.keyOf(collection, parsed);
        return key == null
                ? null
                : collection.container().getAsync(key, request.data().meter()).thenApply(item -> {
                    BsonDocument document =
                            item == null ? null : collection.mapping().view(item);
                    return Cursors.reply(
                            0,
                            collection.namespace().toString(),
                            "firstBatch",
                            new BsonArray(
                                    document != null && parsed.matches(document) ? List.of(document) : List.of()));
                });
    }

    private static @Nullable CompletableFuture<BsonDocument> write(
            Request request, String field, Predicate<BsonDocument> isSimple) {
        if (!(request.body().get(field) instanceof BsonArray batch
                        && batch.size() == 1
                        && batch.get(0) instanceof BsonDocument only)
                || Values.size(only) > MAX_STATEMENT_BYTES
                || !isSimple.test(only)
                || request.body().containsKey("let")
                || plainCollection(request) == null) {
            return null;
        }
        Supplier<Statement> statement = WriteCommands.statements(request).get(0);
        return WriteBatch.prepare(statement) instanceof Statement.Keyed keyed
                ? WriteBatch.commit(request.data(), List.of(keyed), true)
                        .thenApply(outcomes -> WriteCommands.reply(request, outcomes))
                : null;
    }

    /** The collection, unless it has options or filters, which may take any time to apply. */
    private static @Nullable StoredCollection plainCollection(Request request) {
        StoredCollection collection =
                request.data().transaction() == null ? request.namespaces().find(request.namespace()) : null;
        return collection != null
                        && collection.options().isEmpty()
                        && collection.settings().indexes().stream().allMatch(index -> index.filter() == null)
                ? collection
                : null;
    }

    private static boolean isById(BsonDocument statement) {
        return SIMPLE_STATEMENT_FIELDS.containsAll(statement.keySet()) && isIdEquality(statement.get("q"));
    }

    private static boolean isIdEquality(@Nullable BsonValue filter) {
        BsonValue id = filter instanceof BsonDocument fields && fields.size() == 1 ? fields.get(Values.ID) : null;
        return id != null && !id.isDocument() && !id.isRegularExpression();
    }

    private static boolean isCheap(@Nullable BsonValue update) {
        return update instanceof BsonDocument fields
                && fields.keySet().stream().allMatch(name -> CHEAP_OPERATORS.contains(name) || !name.startsWith("$"));
    }
}

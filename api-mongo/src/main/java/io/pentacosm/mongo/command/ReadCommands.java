package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.READS;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.TRANSACTIONAL;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.projection.Projection;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** {@code find}, {@code count} and {@code distinct}. */
record ReadCommands(Cursors cursors) {
    void addTo(CommandTable table) {
        table.add("find", this::find, READS, TRANSACTIONAL, STABLE);
        table.add("count", ReadCommands::count, READS, STABLE);
        table.add("distinct", ReadCommands::distinct, READS, TRANSACTIONAL);
    }

    private BsonDocument find(Request request) {
        Arguments arguments = request.accept(
                "filter",
                "projection",
                "sort",
                "hint",
                "skip",
                "limit",
                "batchSize",
                "singleBatch",
                "collation",
                "let",
                "allowDiskUse",
                "noCursorTimeout",
                "allowPartialResults");
        Namespace namespace = request.namespace();
        QueryContext context = request.context(namespace, arguments.document("collation"))
                .withDiskUse(arguments.bool("allowDiskUse", true));
        Filter filter = Filter.parse(arguments.documentOrEmpty("filter"), context);
        Projection projection = Projection.forFind(arguments.documentOrEmpty("projection"), filter, context);
        long limit = arguments.count("limit", 0);
        Query query = Query.of(filter, context)
                .sortedBy(SortOrder.parse(arguments.documentOrEmpty("sort"), context))
                .window(arguments.count("skip", 0), limit == 0 ? Query.NO_LIMIT : limit)
                .hinted(arguments.value("hint"));
        long batchSize = arguments.count("batchSize", Cursors.DEFAULT_FIRST_BATCH);
        return cursors.open(
                request, namespace, request.data().find(namespace, query).map(projection::apply), batchSize);
    }

    private static BsonDocument count(Request request) {
        Arguments arguments = request.accept("query", "skip", "limit", "hint", "collation", "fields");
        long limit = Math.abs(arguments.integer("limit", 0));
        Query query = queryOf(request).window(arguments.count("skip", 0), limit <= 0 ? Query.NO_LIMIT : limit);
        return doc(
                "n",
                Numbers.narrowest(
                        request.data().find(request.namespace(), query).count()));
    }

    private static BsonDocument distinct(Request request) {
        DottedPath path = DottedPath.of(
                request.accept("key", "query", "hint", "collation").requiredString("key"));
        Query query = queryOf(request);
        Set<BsonValue> values = new TreeSet<>(query.context().order());
        AtomicLong bytes = new AtomicLong();
        request.data().find(request.namespace(), query).drain(row -> {
            for (BsonValue value : path.collect(row.document())) {
                if (values.add(value) && bytes.addAndGet(Values.size(doc("", value))) > Values.MAX_BYTES) {
                    throw MongoError.at(17217, "distinct too big, 16mb cap");
                }
            }
        });
        return doc("values", values);
    }

    private static Query queryOf(Request request) {
        Arguments arguments = request.arguments();
        QueryContext context = request.context(request.namespace(), arguments.document("collation"));
        return Query.of(Filter.parse(arguments.documentOrEmpty("query"), context), context)
                .hinted(arguments.value("hint"));
    }
}

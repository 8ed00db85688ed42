package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.query.AccessPath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Footprint;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.read.Scan;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.ValueKey;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * Finds the documents whose field equals any of some values, many times over. Where no index serves that, a small
 * collection is read once into a hash table, rather than scanned for each search.
 */
final class EqualityJoin {
    private static final long TABLE_BYTES = 24L * 1024 * 1024;
    private static final int ENTRY_BYTES = 150;

    /** A few scans cost less than a table. */
    private static final int SEARCHES_BEFORE_TABLE = 2;

    private final DataAccess data;
    private final Namespace namespace;
    private final DottedPath field;
    private final QueryContext context;
    private final List<Row> rows = new ArrayList<>();
    private final Map<ValueKey, List<Integer>> positions = new HashMap<>();
    private long searches;
    private boolean loaded;

    EqualityJoin(DataAccess data, Namespace namespace, DottedPath field, QueryContext context) {
        this.data = data;
        this.namespace = namespace;
        this.field = field;
        this.context = context;
    }

    /** What the pipeline makes of the matches. */
    DocumentStream matches(List<BsonValue> values, Pipeline pipeline) {
        context.timeLimit().check();
        Filter filter = filterFor(values);
        // A null also matches a missing field, and an array a whole one: the table has no keys for those.
        if (pipeline.takesAnyRows() && values.stream().noneMatch(value -> value.isArray() || Types.isNullish(value))) {
            if (searches++ == SEARCHES_BEFORE_TABLE && needsScan(filter)) {
                load();
            }
            if (loaded) {
                return pipeline.apply(fromTable(values), data, namespace);
            }
        }
        return pipeline.plan(data, namespace, filter).run(data);
    }

    private Filter filterFor(List<BsonValue> values) {
        String path = field.toString();
        if (values.size() == 1) {
            return Filter.parse(doc(path, doc("$eq", values.get(0))), context);
        }
        // In a list of $in, a regular expression would be a pattern to match, and a document could be an operator.
        if (values.stream()
                .anyMatch(value -> value.isRegularExpression()
                        || (value instanceof BsonDocument document
                                && Values.firstName(document).startsWith("$")))) {
            return Filter.parse(
                    doc(
                            "$or",
                            values.stream()
                                    .map(value -> doc(path, doc("$eq", value)))
                                    .toList()),
                    context);
        }
        return Filter.parse(doc(path, doc("$in", values)), context);
    }

    private boolean needsScan(Filter filter) {
        StoredCollection collection = data.namespaces().find(namespace);
        return collection != null
                && !field.hasPositions()
                && new Scan(data, collection, Query.of(filter, context)).path().kind() == AccessPath.Kind.FULL_SCAN;
    }

    private void load() {
        long room = TABLE_BYTES;
        try (DocumentStream all = data.find(namespace, Query.of(Filter.all(), context))) {
            for (Row row = all.next(); row != null && room >= 0; row = all.next()) {
                room -= ENTRY_BYTES + Footprint.of(row.document());
                for (BsonValue value : field.collect(row.document())) {
                    positions
                            .computeIfAbsent(context.order().key(value), key -> new ArrayList<>())
                            .add(rows.size());
                    room -= ENTRY_BYTES;
                }
                rows.add(row);
            }
        }
        loaded = room >= 0;
        if (!loaded) {
            rows.clear();
            positions.clear();
        }
    }

    private DocumentStream fromTable(List<BsonValue> values) {
        return DocumentStream.ofRows(values.stream()
                .flatMap(value -> positions.getOrDefault(context.order().key(value), List.of()).stream())
                .distinct()
                .sorted()
                .map(rows::get)
                .toList());
    }
}

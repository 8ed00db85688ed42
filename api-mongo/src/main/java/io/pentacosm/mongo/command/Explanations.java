package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.catalog.IndexUsage;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.collation.Collations;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.read.Scan;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;

/** Describes how a query is read, in MongoDB's terms, from the path that core's planner chose. */
public final class Explanations {
    public static final String PLAN_ONLY = "queryPlanner";

    private Explanations() {}

    /** {@code queryPlanner} and, unless only the plan is wanted, the {@code executionStats} of running the query. */
    public static BsonDocument of(DataAccess data, Namespace namespace, Query query, String verbosity) {
        StoredCollection collection = data.namespaces().find(namespace);
        Scan scan = collection == null ? null : new Scan(data, collection, query);
        BsonDocument plan = collection == null || scan == null ? doc("stage", "EOF") : plan(collection, query, scan);
        BsonDocument explanation = doc(
                "queryPlanner",
                doc(
                        "namespace",
                        namespace.toString(),
                        "collation",
                        Collations.stored(query.context().order().collation()),
                        "winningPlan",
                        plan,
                        "rejectedPlans",
                        List.of()));
        if (verbosity.equals(PLAN_ONLY)) {
            return explanation;
        }
        long startNanos = System.nanoTime();
        BsonValue returned = Numbers.narrowest(scan == null ? 0 : scan.rows().count());
        return explanation.append(
                "executionStats",
                doc(
                        "executionSuccess",
                        true,
                        "nReturned",
                        returned,
                        "executionTimeMillis",
                        Numbers.narrowest(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos)),
                        "totalKeysExamined",
                        Numbers.narrowest(scan == null ? 0 : keysExamined(scan)),
                        "totalDocsExamined",
                        Numbers.narrowest(scan == null ? 0 : scan.itemsRead()),
                        "executionStages",
                        Documents.fields(plan).append("nReturned", returned),
                        "allPlansExecution",
                        verbosity.equals("allPlansExecution") ? List.of() : null));
    }

    private static long keysExamined(Scan scan) {
        return switch (scan.path().kind()) {
            case FULL_SCAN -> 0;
            case POINT_READ, KEY_RANGE -> scan.itemsRead();
            default -> scan.entriesRead();
        };
    }

    private static BsonDocument plan(StoredCollection collection, Query query, Scan scan) {
        BsonDocument plan = access(collection, scan.path());
        plan = Set.of("IXSCAN", "OR", "AND_SORTED")
                        .contains(plan.getString("stage").getValue())
                ? over(plan, doc("stage", "FETCH"))
                : plan;
        plan = query.filter().text() == null ? plan : over(plan, doc("stage", "TEXT_MATCH"));
        plan = query.filter().near() == null ? plan : over(plan, doc("stage", "GEO_NEAR"));
        plan = scan.sorts() ? over(plan, doc("stage", "SORT")) : plan;
        plan = query.skip() == 0 ? plan : over(plan, doc("stage", "SKIP", "skipAmount", query.skip()));
        return query.limit() == Query.NO_LIMIT ? plan : over(plan, doc("stage", "LIMIT", "limitAmount", query.limit()));
    }

    private static BsonDocument over(BsonDocument input, BsonDocument stage) {
        return stage.append("inputStage", input);
    }

    private static BsonDocument access(StoredCollection collection, AccessPath path) {
        String direction = path.reversed() ? "backward" : "forward";
        return switch (path.kind()) {
            case NOTHING -> doc("stage", "EOF");
            case FULL_SCAN -> doc("stage", "COLLSCAN", "direction", direction);
            case POINT_READ -> doc("stage", "IDHACK");
            case KEY_RANGE -> doc("stage", "CLUSTERED_IXSCAN", "direction", direction);
            case INDEX_EQUALITY, INDEX_RANGE, INDEX_ORDER ->
                doc(
                        "stage",
                        "IXSCAN",
                        "keyPattern",
                        keyPattern(collection, path),
                        "indexName",
                        IndexUsage.indexOf(path),
                        "direction",
                        direction);
            case INTERSECTION, UNION ->
                doc(
                        "stage",
                        path.kind() == AccessPath.Kind.UNION ? "OR" : "AND_SORTED",
                        "inputStages",
                        path.inputs().stream()
                                .map(input -> access(collection, input))
                                .toList());
        };
    }

    /** A wildcard index, or one that another API made, is described by the paths that were read. */
    private static BsonDocument keyPattern(StoredCollection collection, AccessPath path) {
        BsonDocument read = new BsonDocument();
        path.paths().forEach(field -> read.put(DocumentMapping.shownPath(field).toString(), new BsonInt32(1)));
        return collection.indexes().stream()
                .filter(index -> index.name().equals(path.index()) && index.kind() != IndexSpec.Kind.WILDCARD)
                .map(IndexSpec::key)
                .findFirst()
                .orElse(read);
    }
}

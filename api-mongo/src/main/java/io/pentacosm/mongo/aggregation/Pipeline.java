package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.projection.Projection;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;

/** A compiled pipeline: a query that core's planner serves, then stages over its rows. */
public final class Pipeline {
    private final Query source;
    private final List<UnaryOperator<DocumentStream>> stages;

    private Pipeline(Query source, List<UnaryOperator<DocumentStream>> stages) {
        this.source = source;
        this.stages = stages;
    }

    public static Pipeline parse(List<BsonDocument> stages, QueryContext context) {
        boolean filtered =
                !stages.isEmpty() && stages.get(0).size() == 1 && stages.get(0).isDocument("$match");
        Filter filter = filtered ? Filter.parse(stages.get(0).getDocument("$match"), context) : Filter.all();
        return new Pipeline(
                Query.of(filter, context),
                stages.stream()
                        .skip(filtered ? 1 : 0)
                        .map(stage -> stage(stage, context))
                        .toList());
    }

    /** Compiles the pipeline form of an update. */
    public static UnaryOperator<BsonDocument> forUpdate(List<BsonDocument> stages, QueryContext context) {
        if (stages.size() == 1
                && stages.get(0).get("$replaceWith") instanceof BsonDocument with
                && with.get("$literal") instanceof BsonDocument replacement) {
            return document -> replacement;
        }
        throw MongoError.unsupported("An update by a pipeline, other than $replaceWith a $literal,");
    }

    public DocumentStream run(DataAccess data, Namespace namespace) {
        DocumentStream rows = data.find(namespace, source);
        for (UnaryOperator<DocumentStream> stage : stages) {
            rows = stage.apply(rows);
        }
        return rows;
    }

    private static UnaryOperator<DocumentStream> stage(BsonDocument stage, QueryContext context) {
        if (stage.size() != 1) {
            throw MongoError.at(40323, "A pipeline stage specification object must contain exactly one field.");
        }
        String name = stage.getFirstKey();
        Arguments operand = new Arguments("pipeline", stage);
        return switch (name) {
            case "$match" -> {
                Filter filter = Filter.parse(operand.requiredDocument(name), context);
                yield rows -> rows.filter(row -> filter.matches(row.document()));
            }
            case "$sort" ->
                rows -> SortOrder.parse(operand.requiredDocument(name), context).sort(rows, Query.NO_LIMIT, context);
            case "$project" -> rows -> rows.map(Projection.forStage(operand.requiredDocument(name), context)::apply);
            case "$skip" -> rows -> rows.skip(operand.count(name, 0));
            case "$limit" -> rows -> rows.limit(operand.count(name, 0));
            case "$group" -> counting(operand.requiredDocument(name));
            default -> throw MongoError.unsupported("The stage " + name);
        };
    }

    /** The one group that {@code countDocuments} sends. */
    private static UnaryOperator<DocumentStream> counting(BsonDocument group) {
        if (!group.equals(doc(Values.ID, 1, "n", doc("$sum", 1)))) {
            throw MongoError.unsupported("$group, other than to count,");
        }
        return rows -> rows.whenPulled(input -> {
            long count = input.count();
            return DocumentStream.of(
                    count == 0 ? List.of() : List.of(doc(Values.ID, 1, "n", Numbers.narrowest(count))));
        });
    }
}

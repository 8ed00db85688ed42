package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.MAY_WRITE;
import static io.pentacosm.mongo.request.Trait.READS;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.TRANSACTIONAL;

import io.pentacosm.mongo.aggregation.Pipeline;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import org.bson.BsonDocument;

/** {@code aggregate}. */
record AggregateCommand(Cursors cursors) {
    void addTo(CommandTable table) {
        table.add("aggregate", this::aggregate, READS, MAY_WRITE, TRANSACTIONAL, STABLE);
    }

    private BsonDocument aggregate(Request request) {
        Arguments arguments = request.accept("pipeline", "cursor", "collation", "let", "allowDiskUse");
        Namespace namespace = request.namespace();
        QueryContext context = request.context(namespace, arguments.document("collation"))
                .withDiskUse(arguments.bool("allowDiskUse", true));
        Pipeline pipeline = Pipeline.parse(arguments.requiredDocuments("pipeline"), context);
        long batchSize = Cursors.firstBatchSize(arguments, Cursors.DEFAULT_FIRST_BATCH);
        return cursors.open(request, namespace, pipeline.run(request.data(), namespace), batchSize);
    }
}

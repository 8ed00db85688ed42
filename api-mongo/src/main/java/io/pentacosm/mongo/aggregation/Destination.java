package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.OPERATION_NOT_SUPPORTED_IN_TRANSACTION;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Values;
import io.pentacosm.mongo.write.Outcome;
import io.pentacosm.mongo.write.Statement;
import io.pentacosm.mongo.write.WriteBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The collection that {@code $out} or {@code $merge} writes to.
 *
 * @param database null for that of the pipeline
 */
record Destination(String stage, @Nullable String database, String collection) {
    /** Keeps the documents of one batch, and so of one commit, small. */
    private static final int BATCH_BYTES = 2 * 1024 * 1024;

    private static final int BATCH_DOCUMENTS = 500;

    /** Checks that the request may write there. */
    Namespace resolve(DataAccess data, Namespace source, int systemCode, int internalCode) {
        data.requireWritable();
        if (data.transaction() != null) {
            throw OPERATION_NOT_SUPPORTED_IN_TRANSACTION.error(stage + " cannot be used in a transaction");
        }
        Namespace target = Namespace.of(requireNonNullElse(database, source.database()), collection);
        if (target.isSystem()) {
            throw MongoError.at(systemCode, "Can't " + stage + " to special collection: " + collection);
        }
        if (Set.of("admin", "config", "local").contains(target.database())) {
            throw MongoError.at(internalCode, "Can't " + stage + " to internal database: " + target.database());
        }
        if (data.namespaces().findNoView(target) == null) {
            target.checkCreatable();
        }
        return target;
    }

    /** Runs a statement for each row, in batches, and stops after the first batch in which one fails. */
    static void write(DocumentStream rows, DataAccess data, Function<BsonDocument, Statement> statementFor) {
        try (rows) {
            List<Supplier<Statement>> batch = new ArrayList<>();
            long bytes = 0;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                BsonDocument document = Documents.raw(row.document());
                batch.add(() -> statementFor.apply(document));
                bytes += Values.size(document);
                if (batch.size() == BATCH_DOCUMENTS || bytes > BATCH_BYTES) {
                    run(batch, data);
                    bytes = 0;
                }
            }
            run(batch, data);
        }
    }

    private static void run(List<Supplier<Statement>> batch, DataAccess data) {
        WriteBatch.run(data, batch, false).forEach(Outcome::orThrow);
        batch.clear();
    }
}

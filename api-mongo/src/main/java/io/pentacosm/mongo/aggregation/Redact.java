package io.pentacosm.mongo.aggregation;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $redact}: asks an expression, for each document at any depth, whether to keep it, drop it or look inside. */
final class Redact implements Stage {
    private static final BsonString KEEP = new BsonString("keep");
    private static final BsonString PRUNE = new BsonString("prune");
    private static final BsonString DESCEND = new BsonString("descend");

    private final Expressions.Relative decision;

    Redact(BsonValue operand, Scope scope) {
        decision = Expressions.compileRelative(
                operand, scope.context().withVariables(Map.of("KEEP", KEEP, "PRUNE", PRUNE, "DESCEND", DESCEND)));
    }

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        return input.flatMap(row -> DocumentStream.ofRows(
                redact(row, row.document()) instanceof BsonDocument kept
                        ? List.of(row.withDocument(kept))
                        : List.of()));
    }

    private @Nullable BsonValue redact(Row row, BsonValue value) {
        if (value instanceof BsonArray array) {
            return new BsonArray(array.stream()
                    .map(element -> redact(row, element))
                    .filter(Objects::nonNull)
                    .toList());
        }
        if (!(value instanceof BsonDocument document)) {
            return value;
        }
        BsonValue verdict = decision.evaluate(row, document);
        if (KEEP.equals(verdict) || PRUNE.equals(verdict)) {
            return KEEP.equals(verdict) ? document : null;
        }
        if (!DESCEND.equals(verdict)) {
            throw MongoError.at(
                    17053,
                    "$redact's expression should not return anything aside from the variables $$KEEP, $$DESCEND, and $$PRUNE, but returned "
                            + Values.quote(verdict));
        }
        BsonDocument result = new BsonDocument();
        Documents.forEach(document, (name, field) -> {
            BsonValue kept = redact(row, field);
            if (kept != null) {
                result.put(name, kept);
            }
        });
        return result;
    }
}

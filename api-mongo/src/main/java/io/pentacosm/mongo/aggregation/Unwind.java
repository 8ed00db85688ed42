package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.execution.TimeLimit;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Types;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * {@code $unwind}.
 *
 * @param keepsEmpty whether a document stays if its array is empty, null or missing
 */
record Unwind(DottedPath path, @Nullable DottedPath indexPath, boolean keepsEmpty, TimeLimit timeLimit)
        implements Stage {
    static Unwind parse(BsonValue operand, TimeLimit timeLimit) {
        Specification source = Specification.of("$unwind", operand.isString() ? doc("path", operand) : operand, 15981)
                .allowOnly(28811, "path", "includeArrayIndex", "preserveNullAndEmptyArrays");
        boolean keepsEmpty = Types.isTruthy(source.optional("preserveNullAndEmptyArrays", BsonBoolean.class, 28809));
        String index = Types.text(source.optional("includeArrayIndex", BsonString.class, 28810));
        if (index != null && (index.isEmpty() || index.startsWith("$"))) {
            throw MongoError.at(
                    index.isEmpty() ? 28810 : 28822,
                    "includeArrayIndex option to $unwind stage must be a field name, without a '$' prefix");
        }
        String path = source.required("path", BsonString.class, 28812, 28808).getValue();
        if (path.indexOf('\0') >= 0) {
            throw MongoError.at(16419, "field path must not contain embedded null characters");
        }
        if (!path.startsWith("$")) {
            throw MongoError.at(
                    path.isEmpty() ? 28812 : 28818,
                    "path option to $unwind stage should be prefixed with a '$': " + path);
        }
        return new Unwind(
                DottedPath.checked(path.substring(1)),
                index == null ? null : DottedPath.checked(index),
                keepsEmpty,
                timeLimit);
    }

    @Override
    public boolean preserves(String field) {
        return !field.equals(path.part(0)) && (indexPath == null || !field.equals(indexPath.part(0)));
    }

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        return input.flatMap(row -> {
            BsonValue value = NestedFields.get(row.document(), path);
            if (value instanceof BsonArray array) {
                Iterator<BsonValue> elements = array.iterator();
                return spread(row, () -> elements.hasNext() ? elements.next() : null);
            }
            return DocumentStream.ofRows(
                    keepsEmpty || !Types.isNullish(value)
                            ? List.of(row.withDocument(indexed(row.document(), BsonNull.VALUE)))
                            : List.of());
        });
    }

    /** A row for each of the elements, which end with a null. */
    DocumentStream spread(Row row, Supplier<@Nullable BsonValue> elements) {
        // Without its array, the document is cheap to copy for each element.
        BsonDocument shell = NestedFields.with(row.document(), path, BsonNull.VALUE);
        AtomicLong count = new AtomicLong();
        return () -> {
            timeLimit.check();
            BsonValue element = elements.get();
            long index = count.getAndIncrement();
            if (element == null && (index > 0 || !keepsEmpty)) {
                return null;
            }
            return row.withDocument(indexed(
                    NestedFields.with(shell, path, element), element == null ? BsonNull.VALUE : new BsonInt64(index)));
        };
    }

    private BsonDocument indexed(BsonDocument document, BsonValue index) {
        return indexPath == null ? document : NestedFields.with(document, indexPath, index);
    }
}

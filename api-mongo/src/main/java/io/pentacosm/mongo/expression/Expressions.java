package io.pentacosm.mongo.expression;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.Objects;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Compiles aggregation expressions: constants, field paths and variables. */
public final class Expressions {
    private Expressions() {}

    public static Expression compile(BsonValue source, QueryContext context) {
        if (source instanceof BsonString text && text.getValue().startsWith("$")) {
            return reference(text.getValue(), context);
        }
        if (source.isDocument() || source.isArray()) {
            throw MongoError.unsupported("The expression " + Values.quote(source));
        }
        return row -> source;
    }

    /** Evaluates the {@code let} option of a command. */
    public static QueryContext bind(BsonDocument let, QueryContext context) {
        if (!let.isEmpty()) {
            throw MongoError.unsupported("let");
        }
        return context;
    }

    private static Expression reference(String text, QueryContext context) {
        if (text.startsWith("$$")) {
            BsonValue value = context.variables().get(text.substring(2));
            if (value == null) {
                throw MongoError.at(17276, "Use of undefined variable: " + text.substring(2));
            }
            return row -> value;
        }
        DottedPath path = DottedPath.checked(text.substring(1));
        return row -> follow(row.document(), path, 0);
    }

    private static @Nullable BsonValue follow(@Nullable BsonValue value, DottedPath path, int depth) {
        if (depth == path.length()) {
            return value;
        }
        if (value instanceof BsonArray array) {
            return new BsonArray(array.stream()
                    .filter(BsonValue::isDocument)
                    .map(element -> follow(element, path, depth))
                    .filter(Objects::nonNull)
                    .toList());
        }
        return value instanceof BsonDocument document ? follow(document.get(path.part(depth)), path, depth + 1) : null;
    }
}

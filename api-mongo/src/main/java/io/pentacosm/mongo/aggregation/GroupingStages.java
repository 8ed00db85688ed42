package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.Collections;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $group}, and the stages that are shorthand for one. */
final class GroupingStages {
    static final BsonDocument COUNT_FIELD = doc("count", doc("$sum", 1));

    private GroupingStages() {}

    static Stage group(BsonValue operand, Scope scope) {
        Specification source = Specification.of("$group", operand, 15947);
        BsonDocument accumulated = Documents.fields(source.fields());
        accumulated.remove(Values.ID);
        GroupFields fields = GroupFields.parse(accumulated, scope.context());
        BsonValue id = source.required(Values.ID, 15955);
        if (!(id instanceof BsonDocument parts) || Values.firstName(parts).startsWith("$")) {
            return new Group(Expressions.compile(id, scope.context()), fields, scope.context());
        }
        if (parts.values().stream().anyMatch(part -> part.isBoolean() || part instanceof BsonNumber)) {
            throw MongoError.at(17390, "$group does not support inclusion-style expressions");
        }
        Expression key = Expressions.compile(id, scope.context());
        // As a bare key does, the only field of a key counts a missing value as null.
        BsonDocument whenMissing = doc(Values.firstName(parts), BsonNull.VALUE);
        return new Group(
                parts.size() != 1
                        ? key
                        : row -> key.evaluate(row) instanceof BsonDocument found && !found.isEmpty()
                                ? found
                                : whenMissing,
                fields,
                scope.context());
    }

    static Stage count(BsonValue operand, Scope scope) {
        if (!(operand instanceof BsonString given) || given.getValue().isEmpty()) {
            throw MongoError.at(operand.isString() ? 40157 : 40156, "the count field must be a non-empty string");
        }
        String name = given.getValue();
        if (name.startsWith("$")) {
            throw MongoError.at(40158, "the count field cannot be a $-prefixed path");
        }
        if (name.indexOf('\0') >= 0 || name.contains(".")) {
            throw MongoError.at(
                    name.indexOf('\0') >= 0 ? 40159 : 40160, "the count field cannot contain a null byte or '.'");
        }
        if (name.equals(Values.ID)) {
            throw MongoError.at(15948, "the count field cannot be '_id'");
        }
        return Stage.of(input -> input.whenPulled(rows -> {
            long count = rows.count();
            return DocumentStream.of(count == 0 ? List.of() : List.of(doc(name, Numbers.narrowest(count))));
        }));
    }

    static Stage sortByCount(BsonValue operand, Scope scope) {
        if (!(operand instanceof BsonDocument call ? Values.firstName(call).startsWith("$") : isPath(operand))) {
            throw MongoError.at(
                    operand.isDocument() ? 40147 : (operand.isString() ? 40148 : 40149),
                    "the sortByCount field must be defined as a $-prefixed path or an expression");
        }
        QueryContext context = scope.context();
        return new Group(Expressions.compile(operand, context), GroupFields.parse(COUNT_FIELD, context), context)
                .then(SelectingStages.sort(doc("count", -1), scope));
    }

    private static boolean isPath(BsonValue source) {
        return source instanceof BsonString text && text.getValue().startsWith("$");
    }

    /** The {@code groupBy} of the two stages that make buckets. */
    static Expression groupBy(BsonValue source, int code, QueryContext context) {
        if (!isPath(source)
                && !(source instanceof BsonDocument call
                        && Values.firstName(call).startsWith("$"))) {
            throw MongoError.at(
                    code,
                    "The 'groupBy' field must be defined as a $-prefixed path or an expression, but found: "
                            + Values.quote(source));
        }
        return Expressions.compile(source, context);
    }

    static Stage bucket(BsonValue operand, Scope scope) {
        QueryContext context = scope.context();
        Specification source = Specification.of("$bucket", operand, 40201)
                .allowOnly(40197, "groupBy", "boundaries", "default", "output");
        Expression groupBy = groupBy(source.required("groupBy", 40198), 40202, context);
        List<BsonValue> boundaries = boundaries(source.required("boundaries", BsonArray.class, 40198, 40200), context);
        BsonDocument output = requireNonNullElse(source.optional("output", BsonDocument.class, 40196), COUNT_FIELD);
        BsonValue defaultSource = source.optional("default");
        BsonValue fallback = defaultSource == null ? null : constant(defaultSource, 40195, context);
        if (fallback != null && lowerBoundary(boundaries, fallback, context) != null) {
            throw MongoError.at(
                    40199,
                    "The $bucket 'default' field must be less than the lowest boundary or greater than or equal to the highest boundary.");
        }
        if (output.containsKey(Values.ID)) {
            throw MongoError.at(15948, "a group's _id may only be specified once");
        }
        Expression key = row -> {
            BsonValue boundary = lowerBoundary(boundaries, groupBy.evaluate(row), context);
            if (boundary == null && fallback == null) {
                throw MongoError.at(
                        40066, "$bucket found a value outside its boundaries, and no default was specified.");
            }
            return boundary != null ? boundary : fallback;
        };
        return new Group(key, GroupFields.parse(output, context), context)
                .then(SelectingStages.sort(doc(Values.ID, 1), scope));
    }

    private static @Nullable BsonValue lowerBoundary(
            List<BsonValue> boundaries, @Nullable BsonValue value, QueryContext context) {
        int found =
                Collections.binarySearch(boundaries, requireNonNullElse(value, new BsonUndefined()), context.order());
        int lower = found >= 0 ? found : -found - 2;
        return lower >= 0 && lower < boundaries.size() - 1 ? boundaries.get(lower) : null;
    }

    private static List<BsonValue> boundaries(BsonArray sources, QueryContext context) {
        List<BsonValue> boundaries =
                sources.stream().map(source -> constant(source, 40191, context)).toList();
        if (boundaries.size() < 2) {
            throw MongoError.at(
                    40192,
                    "The $bucket 'boundaries' field must have at least 2 values, but found " + boundaries.size());
        }
        for (int i = 1; i < boundaries.size(); i++) {
            if (Types.rank(boundaries.get(i - 1)) != Types.rank(boundaries.get(i))) {
                throw MongoError.at(40193, "All values in the 'boundaries' option to $bucket must have the same type.");
            }
            if (context.order().compare(boundaries.get(i - 1), boundaries.get(i)) >= 0) {
                throw MongoError.at(
                        40194,
                        "The 'boundaries' option to $bucket must be sorted, but elements " + (i - 1) + " and " + i
                                + " are not in ascending order.");
            }
        }
        return boundaries;
    }

    private static BsonValue constant(BsonValue source, int code, QueryContext context) {
        if (Expressions.compile(source, context) instanceof Expressions.Constant constant) {
            return requireNonNullElse(constant.value(), BsonNull.VALUE);
        }
        throw MongoError.at(code, "$bucket requires a constant, but found: " + Values.quote(source));
    }
}

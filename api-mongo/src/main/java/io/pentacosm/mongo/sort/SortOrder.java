package io.pentacosm.mongo.sort;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.KeyTuples;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A parsed sort specification, such as <code>{age: -1, name: 1}</code>. */
public final class SortOrder {
    public static final int MAX_KEYS = 32;

    /** Sorts by a field or else, for {@code $meta}, by an expression. */
    public record Part(@Nullable DottedPath path, @Nullable Expression metadata, boolean ascending) {}

    private final List<Part> parts;
    private final BsonOrder order;
    private final KeyTuples tuples;

    private SortOrder(List<Part> parts, BsonOrder order) {
        this.parts = parts;
        this.order = order;
        this.tuples = new KeyTuples(
                parts.stream().map(Part::path).filter(Objects::nonNull).toList(),
                () -> BAD_VALUE.error("cannot sort with keys that are parallel arrays"));
    }

    public static SortOrder parse(BsonDocument source, QueryContext context) {
        if (source.size() > MAX_KEYS) {
            throw MongoError.at(13103, "too many compound keys");
        }
        return new SortOrder(
                source.entrySet().stream()
                        .map(field -> part(field.getKey(), field.getValue(), context))
                        .toList(),
                context.order());
    }

    private static Part part(String name, BsonValue direction, QueryContext context) {
        if (direction instanceof BsonDocument meta) {
            if (!Values.firstName(meta).equals("$meta")) {
                throw MongoError.at(17312, "$meta is the only expression supported by $sort right now");
            }
            if (meta.size() > 1) {
                throw FAILED_TO_PARSE.error("Cannot have additional keys in a $meta sort specification");
            }
            if (!Set.of(Row.TEXT_SCORE, Row.GEO_NEAR_DISTANCE, "randVal", "searchScore", "vectorSearchScore")
                    .contains(requireNonNullElse(Types.text(meta.get("$meta")), ""))) {
                throw MongoError.at(31138, "Illegal $meta sort: " + Values.quote(meta));
            }
            return new Part(null, Expressions.compile(meta, context), false);
        }
        if (!(direction instanceof BsonNumber number)) {
            throw MongoError.at(15974, "Illegal key in $sort specification: " + name + ": " + Values.quote(direction));
        }
        long sign = Numerics.clampedLong(number);
        if (sign != 1 && sign != -1) {
            throw MongoError.at(15975, "$sort key ordering must be 1 (for ascending) or -1 (for descending)");
        }
        return new Part(DottedPath.checked(name), null, sign == 1);
    }

    public List<Part> parts() {
        return parts;
    }

    public boolean isEmpty() {
        return parts.isEmpty();
    }

    /** The row's sort key. Where arrays give it several, the one that sorts first. */
    public List<BsonValue> keyOf(Row row) {
        return tuples.of(row.document()).stream()
                .map(tuple -> withMetadata(tuple, row))
                .min(this::compareKeys)
                .orElseThrow();
    }

    private List<BsonValue> withMetadata(List<BsonValue> fields, Row row) {
        if (fields.size() == parts.size()) {
            return fields;
        }
        Iterator<BsonValue> next = fields.iterator();
        List<BsonValue> key = new ArrayList<>();
        for (Part part : parts) {
            Expression metadata = part.metadata();
            key.add(metadata == null ? next.next() : requireNonNullElse(metadata.evaluate(row), BsonNull.VALUE));
        }
        return key;
    }

    public int compareKeys(List<BsonValue> left, List<BsonValue> right) {
        for (int i = 0; i < parts.size(); i++) {
            int result = order.compare(left.get(i), right.get(i));
            if (result != 0) {
                return parts.get(i).ascending() ? result : -result;
            }
        }
        return 0;
    }

    /** The first {@code limit} rows in this order. Rows that tie keep their order. */
    public DocumentStream sort(DocumentStream input, long limit, QueryContext context) {
        return isEmpty() ? input.limit(limit) : Sorter.sort(input, this::keyOf, this::compareKeys, limit, context);
    }
}

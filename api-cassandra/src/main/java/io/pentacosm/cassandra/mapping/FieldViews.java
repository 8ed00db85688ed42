package io.pentacosm.cassandra.mapping;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.mapping.Merge;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.core.value.Tagged;
import io.pentacosm.core.value.TermType;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonObjectId;
import org.bson.BsonValue;
import org.bson.types.ObjectId;

/** One field of a container without a schema, as the value of a column whose type was fixed at first sight. */
final class FieldViews {
    private FieldViews() {}

    static NativeType typeOf(FieldKind kind) {
        return switch (kind) {
            case INT64 -> NativeType.BIGINT;
            case INT32, DOUBLE, DECIMAL -> NativeType.DOUBLE;
            case BOOLEAN -> NativeType.BOOLEAN;
            case DATE -> NativeType.TIMESTAMP;
            case UUID -> NativeType.UUID;
            case BINARY -> NativeType.BLOB;
            case STRING, OBJECT_ID, NESTED, OTHER -> NativeType.TEXT;
        };
    }

    /** Null if the value does not fit the column. */
    static Value view(FieldKind column, BsonValue stored) {
        FieldKind kind = FieldKind.of(stored);
        if (kind == null || !fits(column, kind, stored)) {
            return Value.NULL;
        }
        BsonValue plain = kind == FieldKind.NESTED ? stored : Tagged.toPlain(stored);
        return switch (kind) {
            case INT32, INT64, DOUBLE, DECIMAL ->
                column == FieldKind.INT64
                        ? Value.ofLong(plain.asNumber().longValue())
                        : Value.ofDouble(Numbers.nearestDouble(plain));
            case STRING -> Value.of(plain.asString().getValue());
            case BOOLEAN -> Value.of(plain.asBoolean().getValue());
            case DATE -> Value.ofLong(plain.asDateTime().getValue());
            case UUID, BINARY -> Value.of(plain.asBinary().getData());
            case OBJECT_ID -> Value.of(plain.asObjectId().getValue().toHexString());
            case NESTED, OTHER -> Value.of(JsonText.text(stored));
        };
    }

    private static boolean fits(FieldKind column, FieldKind kind, BsonValue stored) {
        return switch (column) {
            case INT64 -> kind == FieldKind.INT64 || kind == FieldKind.INT32;
            case INT32, DOUBLE, DECIMAL ->
                typeOf(kind) == NativeType.DOUBLE
                        || (kind == FieldKind.INT64 && Numbers.fitsDouble(Tagged.toPlain(stored)));
            case OBJECT_ID -> kind == column || kind == FieldKind.STRING;
            case OTHER -> kind == FieldKind.STRING;
            default -> kind == column;
        };
    }

    /** What to store for a value that differs from the view of the stored one. */
    static BsonValue apply(Column column, FieldKind kind, BsonValue stored, Value written) {
        NativeType type = typeOf(kind);
        require(!written.isEmpty() || type.hasEmptyValue(), "The column %s cannot hold an empty value", column);
        if (kind == FieldKind.NESTED) {
            BsonValue nested = applyJson(column, stored, written);
            require(FieldKind.of(nested) == FieldKind.NESTED, "The column %s holds a JSON object or array", column);
            return nested;
        }
        if (kind == FieldKind.OBJECT_ID && written.asText().matches("[0-9a-f]{24}")) {
            return new BsonObjectId(new ObjectId(written.asText()));
        }
        if (kind == FieldKind.INT32 && Double.compare((int) written.asDouble(), written.asDouble()) == 0) {
            return new BsonInt32((int) written.asDouble());
        }
        return BsonScalars.toBson(type, written);
    }

    /** Keeps the stored type of whatever the JSON left unchanged. */
    static BsonValue applyJson(Column column, BsonValue stored, Value json) {
        try {
            return Merge.JSON.value(stored, JsonView.of(stored), JsonText.parse(json.bytes()));
        } catch (CoreException malformed) {
            throw invalid("The column " + column + " holds JSON. " + malformed.getMessage());
        }
    }

    static Condition narrow(FieldPath path, FieldKind kind, Operator operator, List<Value> operands) {
        NativeType type = typeOf(kind);
        if (type == NativeType.DOUBLE) {
            return Condition.in(
                    path,
                    operands.stream()
                            .flatMap(operand -> around(operator, operand.asDouble()))
                            .toList());
        }
        boolean exact = kind == FieldKind.INT64
                || kind == FieldKind.STRING
                || kind == FieldKind.DATE
                || (!operator.isSlice() && (kind == FieldKind.BOOLEAN || kind == FieldKind.UUID));
        if (!exact) {
            return Condition.always();
        }
        return Condition.in(
                path,
                operands.stream()
                        .map(operand -> BsonScalars.toBson(type, operand))
                        .map(bound -> !operator.isSlice()
                                ? ValueRange.equalTo(bound)
                                : operator.isLowerBound()
                                        ? ValueRange.above(bound, true)
                                        : ValueRange.below(bound, true))
                        .toList());
    }

    /** A stored decimal shows as the nearest double, so it may lie just beside the bound; and NaN is CQL's greatest. */
    private static Stream<ValueRange> around(Operator operator, double bound) {
        if (!Double.isFinite(bound)) {
            return Stream.of(ValueRange.ofType(TermType.NUMBER));
        }
        ValueRange above = ValueRange.above(new BsonDouble(Math.nextDown(bound)), true);
        ValueRange below = ValueRange.below(new BsonDouble(Math.nextUp(bound)), true);
        if (operator.isLowerBound()) {
            return Stream.of(above, ValueRange.equalTo(new BsonDouble(Double.NaN)));
        }
        return Stream.of(operator.isSlice() ? below : above.intersect(below));
    }
}

package io.pentacosm.mongo.value;

import static java.util.Objects.requireNonNull;

import io.pentacosm.core.value.OrderedEncoding;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDbPointer;
import org.bson.BsonDocument;
import org.bson.BsonJavaScriptWithScope;
import org.bson.BsonNumber;
import org.bson.BsonObjectId;
import org.bson.BsonRegularExpression;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** MongoDB's total order of values, under a collation. A missing value sorts with undefined, just before null. */
public record BsonOrder(Collation collation) implements Comparator<BsonValue> {
    public static final BsonOrder SIMPLE = new BsonOrder(Collation.simple());

    public boolean equal(@Nullable BsonValue left, @Nullable BsonValue right) {
        return compare(left, right) == 0;
    }

    /** The value as a key for hash tables: keys are equal where this order finds their values equal. */
    public ValueKey key(@Nullable BsonValue value) {
        return new ValueKey(value, this);
    }

    @Override
    public int compare(@Nullable BsonValue left, @Nullable BsonValue right) {
        int byType = Integer.compare(Types.rank(left), Types.rank(right));
        if (byType != 0 || left == null || right == null) {
            return byType;
        }
        return switch (left.getBsonType()) {
            case INT32, INT64, DOUBLE, DECIMAL128 -> Numerics.compare((BsonNumber) left, (BsonNumber) right);
            case STRING, SYMBOL ->
                collation.compare(requireNonNull(Types.text(left)), requireNonNull(Types.text(right)));
            case DOCUMENT -> compareDocuments(left.asDocument(), right.asDocument());
            case ARRAY -> compareArrays(left.asArray(), right.asArray());
            case BINARY -> compareBinaries(left.asBinary(), right.asBinary());
            case OBJECT_ID -> left.asObjectId().compareTo(right.asObjectId());
            case BOOLEAN -> left.asBoolean().compareTo(right.asBoolean());
            case DATE_TIME -> left.asDateTime().compareTo(right.asDateTime());
            case TIMESTAMP ->
                Long.compareUnsigned(
                        left.asTimestamp().getValue(), right.asTimestamp().getValue());
            case REGULAR_EXPRESSION, DB_POINTER, JAVASCRIPT, JAVASCRIPT_WITH_SCOPE ->
                SIMPLE.compareArrays(parts(left), parts(right));
            case MIN_KEY, MAX_KEY, NULL, UNDEFINED, END_OF_DOCUMENT -> 0;
        };
    }

    private int compareDocuments(BsonDocument left, BsonDocument right) {
        Iterator<Map.Entry<String, BsonValue>> others = right.entrySet().iterator();
        for (Map.Entry<String, BsonValue> field : left.entrySet()) {
            if (!others.hasNext()) {
                return 1;
            }
            Map.Entry<String, BsonValue> other = others.next();
            int order = Integer.compare(Types.rank(field.getValue()), Types.rank(other.getValue()));
            order = order != 0 ? order : Collation.simple().compare(field.getKey(), other.getKey());
            order = order != 0 ? order : compare(field.getValue(), other.getValue());
            if (order != 0) {
                return order;
            }
        }
        return others.hasNext() ? -1 : 0;
    }

    private int compareArrays(List<BsonValue> left, List<BsonValue> right) {
        Iterator<BsonValue> others = right.iterator();
        for (BsonValue element : left) {
            int order = others.hasNext() ? compare(element, others.next()) : 1;
            if (order != 0) {
                return order;
            }
        }
        return others.hasNext() ? -1 : 0;
    }

    private static int compareBinaries(BsonBinary left, BsonBinary right) {
        int order = Integer.compare(OrderedEncoding.lengthInBson(left), OrderedEncoding.lengthInBson(right));
        order = order != 0 ? order : Byte.compareUnsigned(left.getType(), right.getType());
        return order != 0 ? order : Arrays.compareUnsigned(left.getData(), right.getData());
    }

    private static List<BsonValue> parts(BsonValue value) {
        if (value instanceof BsonRegularExpression regex) {
            return List.of(new BsonString(regex.getPattern()), new BsonString(regex.getOptions()));
        }
        if (value instanceof BsonDbPointer pointer) {
            return List.of(new BsonString(pointer.getNamespace()), new BsonObjectId(pointer.getId()));
        }
        if (value instanceof BsonJavaScriptWithScope code) {
            return List.of(new BsonString(code.getCode()), code.getScope());
        }
        return List.of(new BsonString(value.asJavaScript().getCode()));
    }

    int hash(@Nullable BsonValue value) {
        if (value instanceof BsonNumber number) {
            return Double.hashCode(Numerics.toDouble(number) + 0.0);
        }
        String text = Types.text(value);
        if (text != null) {
            return collation.isSimple() ? text.hashCode() : Arrays.hashCode(collation.key(text));
        }
        if (value instanceof BsonDocument document) {
            return hashAll(document.values());
        }
        if (value instanceof BsonArray array) {
            return hashAll(array);
        }
        return value == null || Types.isNullish(value) || value.isJavaScriptWithScope() ? 0 : value.hashCode();
    }

    private int hashAll(Collection<BsonValue> values) {
        int hash = 1;
        for (BsonValue value : values) {
            hash = 31 * hash + hash(value);
        }
        return hash;
    }
}

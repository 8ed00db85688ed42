package io.pentacosm.mongo.value;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.BsonBoolean;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonSymbol;
import org.bson.BsonType;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** MongoDB's names for BSON types, and its tests on them. */
public final class Types {
    public static final Set<BsonType> NUMBERS =
            Sets.immutableEnumSet(BsonType.INT32, BsonType.INT64, BsonType.DOUBLE, BsonType.DECIMAL128);

    private Types() {}

    /** The name that {@code $type} gives the value. */
    public static String name(@Nullable BsonValue value) {
        return value == null ? "missing" : alias(value.getBsonType());
    }

    public static String alias(BsonType type) {
        return switch (type) {
            case END_OF_DOCUMENT -> "missing";
            case DOUBLE -> "double";
            case STRING -> "string";
            case DOCUMENT -> "object";
            case ARRAY -> "array";
            case BINARY -> "binData";
            case UNDEFINED -> "undefined";
            case OBJECT_ID -> "objectId";
            case BOOLEAN -> "bool";
            case DATE_TIME -> "date";
            case NULL -> "null";
            case REGULAR_EXPRESSION -> "regex";
            case DB_POINTER -> "dbPointer";
            case JAVASCRIPT -> "javascript";
            case SYMBOL -> "symbol";
            case JAVASCRIPT_WITH_SCOPE -> "javascriptWithScope";
            case INT32 -> "int";
            case TIMESTAMP -> "timestamp";
            case INT64 -> "long";
            case DECIMAL128 -> "decimal";
            case MIN_KEY -> "minKey";
            case MAX_KEY -> "maxKey";
        };
    }

    public static @Nullable BsonType byAlias(String alias) {
        return find(type -> alias(type).equals(alias));
    }

    /** The type with this number in the query language, where MinKey is -1. */
    public static @Nullable BsonType byNumber(long number) {
        return find(type -> number == (type == BsonType.MIN_KEY ? -1 : type.getValue()));
    }

    private static @Nullable BsonType find(Predicate<BsonType> test) {
        return Stream.of(BsonType.values())
                .filter(type -> type != BsonType.END_OF_DOCUMENT)
                .filter(test)
                .findFirst()
                .orElse(null);
    }

    /** Where the value's type stands in the sort order. Values of one rank are compared with each other. */
    public static int rank(@Nullable BsonValue value) {
        return switch (value == null ? BsonType.UNDEFINED : value.getBsonType()) {
            case MIN_KEY -> -1;
            case END_OF_DOCUMENT, UNDEFINED -> 0;
            case NULL -> 1;
            case INT32, INT64, DOUBLE, DECIMAL128 -> 2;
            case STRING, SYMBOL -> 3;
            case DOCUMENT -> 4;
            case ARRAY -> 5;
            case BINARY -> 6;
            case OBJECT_ID -> 7;
            case BOOLEAN -> 8;
            case DATE_TIME -> 9;
            case TIMESTAMP -> 10;
            case REGULAR_EXPRESSION -> 11;
            case DB_POINTER -> 12;
            case JAVASCRIPT -> 13;
            case JAVASCRIPT_WITH_SCOPE -> 14;
            case MAX_KEY -> 15;
        };
    }

    /** Missing, null or undefined. */
    public static boolean isNullish(@Nullable BsonValue value) {
        return value == null || value.isNull() || value instanceof BsonUndefined;
    }

    /** Everything is true but false, zero and the nullish values. */
    public static boolean isTruthy(@Nullable BsonValue value) {
        if (value instanceof BsonBoolean flag) {
            return flag.getValue();
        }
        return value instanceof BsonNumber number ? !Numerics.isZero(number) : !isNullish(value);
    }

    /** The text of a string or a symbol, else null. */
    public static @Nullable String text(@Nullable BsonValue value) {
        if (value instanceof BsonString string) {
            return string.getValue();
        }
        return value instanceof BsonSymbol symbol ? symbol.getSymbol() : null;
    }
}

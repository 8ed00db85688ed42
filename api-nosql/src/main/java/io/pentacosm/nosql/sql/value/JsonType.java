package io.pentacosm.nosql.sql.value;

import org.bson.BsonValue;

/** The types of the query language, in the order in which they sort. */
public enum JsonType {
    UNDEFINED,
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT;

    public static JsonType of(BsonValue value) {
        return switch (value.getBsonType()) {
            case UNDEFINED -> UNDEFINED;
            case NULL -> NULL;
            case BOOLEAN -> BOOLEAN;
            case INT32, INT64, DOUBLE, DECIMAL128 -> NUMBER;
            case STRING -> STRING;
            case ARRAY -> ARRAY;
            case DOCUMENT -> OBJECT;
            default -> throw new IllegalArgumentException("Not a JSON value: " + value.getBsonType());
        };
    }

    public boolean isPrimitive() {
        return this != UNDEFINED && this != ARRAY && this != OBJECT;
    }
}

package io.pentacosm.core.catalog;

import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.value.Tagged;
import java.util.UUID;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The kind of value that a top-level field had when a container without a schema first saw it. */
public enum FieldKind {
    INT32,
    INT64,
    DOUBLE,
    DECIMAL,
    STRING,
    BOOLEAN,
    DATE,
    UUID,
    BINARY,
    OBJECT_ID,
    /** A document or an array. */
    NESTED,
    OTHER;

    /** The kind of a value's plain form, or null for null, which says nothing about the field. */
    public static @Nullable FieldKind of(BsonValue value) {
        Tagged tagged = Tagged.of(value);
        BsonValue plain = tagged == null ? value : tagged.plain();
        return switch (plain.getBsonType()) {
            case NULL, UNDEFINED -> null;
            case INT32 -> INT32;
            case INT64 -> INT64;
            case DOUBLE -> DOUBLE;
            case DECIMAL128 -> DECIMAL;
            case STRING -> STRING;
            case BOOLEAN -> BOOLEAN;
            case DATE_TIME -> DATE;
            case BINARY -> JsonView.isUuid(plain) ? UUID : BINARY;
            case OBJECT_ID -> OBJECT_ID;
            case DOCUMENT, ARRAY -> NESTED;
            default -> OTHER;
        };
    }
}

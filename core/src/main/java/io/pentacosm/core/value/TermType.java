package io.pentacosm.core.value;

import org.bson.BsonType;

/** The classes of stored values, in the order that keys and indexes sort them. Within a class, values compare. */
public enum TermType {
    MIN_KEY(0x08),
    /** No value at the path, written {@link BsonUndefined}. */
    MISSING(0x10),
    NULL(0x18),
    /** Integers, doubles and decimals, by exact value. NaN is the least. */
    NUMBER(0x20),
    /** By UTF-8 bytes, which is code point order. */
    STRING(0x28),
    OBJECT(0x30),
    ARRAY(0x38),
    /** By length, subtype and bytes. UUIDs are here. */
    BINARY(0x40),
    OBJECT_ID(0x48),
    BOOLEAN(0x50),
    DATE(0x58),
    TIMESTAMP(0x60),
    /** Regular expressions, code and pointers. */
    OTHER(0x68),
    MAX_KEY(0x78);

    private final int tag;

    TermType(int tag) {
        this.tag = tag;
    }

    /** The first byte of every encoded value of this class. Part of the stored format. */
    public int tag() {
        return tag;
    }

    public static TermType of(BsonType type) {
        return switch (type) {
            case MIN_KEY -> MIN_KEY;
            case UNDEFINED, END_OF_DOCUMENT -> MISSING;
            case NULL -> NULL;
            case INT32, INT64, DOUBLE, DECIMAL128 -> NUMBER;
            case STRING, SYMBOL -> STRING;
            case DOCUMENT -> OBJECT;
            case ARRAY -> ARRAY;
            case BINARY -> BINARY;
            case OBJECT_ID -> OBJECT_ID;
            case BOOLEAN -> BOOLEAN;
            case DATE_TIME -> DATE;
            case TIMESTAMP -> TIMESTAMP;
            case REGULAR_EXPRESSION, DB_POINTER, JAVASCRIPT, JAVASCRIPT_WITH_SCOPE -> OTHER;
            case MAX_KEY -> MAX_KEY;
        };
    }
}

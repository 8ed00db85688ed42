package io.pentacosm.mongo.value;

import org.bson.BsonDocument;

/** How strings compare. Field names always compare as {@link #simple} does. */
public interface Collation {
    /** By code point, which is the order of the UTF-8 bytes. */
    static Collation simple() {
        return SimpleCollation.INSTANCE;
    }

    int compare(String left, String right);

    /** Bytes that compare, unsigned, as the strings do. */
    byte[] key(String text);

    /** The full specification, as the catalog shows it. Two collations are the same if these are equal. */
    BsonDocument specification();

    default boolean isSimple() {
        return this instanceof SimpleCollation;
    }
}

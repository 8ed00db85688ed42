package io.pentacosm.core.rule;

import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.value.ByteBuilder;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * A container's column types. Key columns are top-level body fields.
 *
 * <p>Methods refuse a value with a {@link io.pentacosm.core.error.CoreException} of kind {@code INVALID} that names the
 * field. They are called from many threads, and the key methods must give the same answers for as long as the container lives.
 */
public interface Schema {
    /**
     * The body as it is stored: each field in its column's type, such as a date for ISO 8601 text. Refuses unknown
     * fields and values that would lose something. A body that is already right should be returned as it is.
     */
    BsonDocument conform(BsonDocument body);

    /** A key column's value in its stored type, from that type or any that {@link #conform} takes. */
    BsonValue conformKey(String column, BsonValue value);

    /** The text of a conformed key value. Equal keys have equal text, and different keys different text. */
    String keyText(String column, BsonValue value);

    /** The conformed key value that the text spells. */
    BsonValue parseKey(String column, String text);

    /** Appends bytes that sort as the column does, direction included. No value's bytes may be a prefix of another's. */
    void writeOrdered(String column, BsonValue value, ByteBuilder out);

    /** The bytes whose Murmur3 hash is the token of a conformed partition key. They also order partitions of one token. */
    byte[] tokenBytes(Key partition);

    /** A database's settings once it holds this container, which may come from another. Refuses one that contradicts the schema. */
    default DatabaseSettings admitTo(DatabaseSettings database) {
        return database;
    }

    /**
     * The item as every API sees it now, without, say, dropped columns or expired collection elements. Core then drops
     * the fields whose stamp has expired.
     */
    default Item visible(Item stored, long nowMillis) {
        return stored;
    }
}

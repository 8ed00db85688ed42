package io.pentacosm.cassandra.storage;

import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import org.bson.BsonBinary;

/** Where CQL keeps what the other APIs must not see. */
public final class HiddenKeys {
    static final Key PARTITION_ID = Key.of("partition");

    private HiddenKeys() {}

    /** A partition's static columns and deleted ranges. */
    public static ItemKey partition(Key partition) {
        return ItemKey.hidden(partition, PARTITION_ID);
    }

    /** The tombstones of a row that has nothing live. */
    static ItemKey deadRow(Key partition, Slice row) {
        return ItemKey.hidden(
                partition, Key.of(new BsonBinary(row.start().sortKey().bytes())));
    }
}

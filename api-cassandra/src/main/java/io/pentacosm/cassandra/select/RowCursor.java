package io.pentacosm.cassandra.select;

import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.type.Value;
import org.jspecify.annotations.Nullable;

/** Rows in order, partition by partition. */
public interface RowCursor {
    @Nullable
    Row next();

    /** Where to resume after the row last returned; null if it is known that no row follows. */
    Value position();

    /** Says that the rest of the last row's partition is not wanted. The cursor may return it all the same. */
    default void skipPartition() {}
}

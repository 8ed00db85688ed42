package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import java.util.Comparator;

/** One written value, or with a null value, a tombstone. */
public record Cell(Value value, long writeMicros, long expiresMillis) {
    /** Earlier than any write: the time of a deletion that never happened. */
    public static final long NO_TIME = Long.MIN_VALUE;

    public static final Cell ABSENT = tombstone(NO_TIME);

    /** Of two writes to a cell the later wins; then a tombstone, then one that expires, and last, the greater value. */
    private static final Comparator<Cell> PRECEDENCE = Comparator.comparingLong(Cell::writeMicros)
            .thenComparing(cell -> !cell.isLive())
            .thenComparing(Cell::expires)
            .thenComparingLong(Cell::expiresMillis)
            .thenComparing(Cell::value);

    public static Cell tombstone(long writeMicros) {
        return new Cell(Value.NULL, writeMicros, Item.NEVER);
    }

    public boolean isLive() {
        return !value.isNull();
    }

    public boolean expires() {
        return expiresMillis != Item.NEVER;
    }

    Cell reconcile(Cell other) {
        return PRECEDENCE.compare(this, other) >= 0 ? this : other;
    }
}

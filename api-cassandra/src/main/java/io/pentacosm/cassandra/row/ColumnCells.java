package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The cells of one column in one row, by path. The path is a set's element, a map's key, a number that orders a list,
 * or the position of a user type's field. Any other column has one cell, at the empty path.
 */
public final class ColumnCells {
    /** A cell and its path. */
    public record Entry(Value path, Cell cell) {}

    private static final int BYTES_PER_CELL = 64;

    private final CqlType type;
    private final NavigableMap<Value, Entry> entries = new TreeMap<>();
    private long deletedMicros = Cell.NO_TIME;
    private long bytesWritten;

    public ColumnCells(CqlType type) {
        this.type = type;
    }

    ColumnCells copy() {
        ColumnCells copy = withoutDeletion();
        copy.deletedMicros = deletedMicros;
        return copy;
    }

    /** A copy that takes writes of any time. */
    public ColumnCells withoutDeletion() {
        ColumnCells copy = new ColumnCells(type);
        copy.entries.putAll(entries);
        return copy;
    }

    /** When all elements were last deleted. */
    public long deletedMicros() {
        return deletedMicros;
    }

    /** In order, tombstones included. */
    public Collection<Entry> entries() {
        return entries.values();
    }

    public List<Entry> live() {
        return entries.values().stream().filter(entry -> entry.cell().isLive()).toList();
    }

    public Cell at(Value path) {
        Entry entry = entries.get(sortKey(path));
        return entry == null ? Cell.ABSENT : entry.cell();
    }

    /** Roughly the memory that writes to this object have taken. */
    public long bytesWritten() {
        return bytesWritten;
    }

    public void write(Value path, Cell cell) {
        bytesWritten += BYTES_PER_CELL + path.length() + cell.value().length();
        if (cell.writeMicros() > deletedMicros) {
            entries.merge(
                    sortKey(path),
                    new Entry(path, cell),
                    (old, added) -> old.cell().reconcile(cell).equals(cell) ? added : old);
        }
    }

    /** Writes each element of a collection, or each field of a user type, leaving the others. A list's go last. */
    public void add(Value value, long writeMicros, long expiresMillis) {
        if (!type.isMultiCell()) {
            write(
                    Value.EMPTY,
                    value.isNull() ? Cell.tombstone(writeMicros) : new Cell(value, writeMicros, expiresMillis));
            return;
        }
        List<Value> parts = ((CompositeType) type).split(value);
        long next = isKind(CollectionType.Kind.LIST) && !entries.isEmpty()
                ? entries.lastEntry().getValue().path().asLong() + 1
                : 0;
        for (int i = 0; i < parts.size(); i++) {
            if (isKind(CollectionType.Kind.SET)) {
                write(parts.get(i), new Cell(Value.EMPTY, writeMicros, expiresMillis));
            } else if (isKind(CollectionType.Kind.MAP)) {
                write(parts.get(i), new Cell(parts.get(++i), writeMicros, expiresMillis));
            } else if (parts.get(i).isPresent()) {
                write(Value.ofLong(next + i), new Cell(parts.get(i), writeMicros, expiresMillis));
            }
        }
    }

    public void prepend(List<Value> elements, long writeMicros, long expiresMillis) {
        long first =
                (entries.isEmpty() ? 0 : entries.firstEntry().getValue().path().asLong()) - elements.size();
        for (int i = 0; i < elements.size(); i++) {
            write(Value.ofLong(first + i), new Cell(elements.get(i), writeMicros, expiresMillis));
        }
    }

    /** Deletes all that was written up to that time, and refuses such writes from now on. */
    public void delete(long micros) {
        deletedMicros = Math.max(deletedMicros, micros);
        entries.values().removeIf(entry -> entry.cell().writeMicros() <= micros);
    }

    /** Drops what the deletion of the whole row has made needless. */
    void dropThrough(long micros) {
        entries.values().removeIf(entry -> entry.cell().writeMicros() <= micros);
        deletedMicros = deletedMicros <= micros ? Cell.NO_TIME : deletedMicros;
    }

    /** The time of the latest write or deletion. */
    public long newestMicros() {
        long newest = deletedMicros;
        for (Entry entry : entries.values()) {
            newest = Math.max(newest, entry.cell().writeMicros());
        }
        return newest;
    }

    /** When the last live cell expires; {@link Cell#NO_TIME} if there is none. */
    public long lastExpiryMillis() {
        long last = Cell.NO_TIME;
        for (Entry entry : entries.values()) {
            last = entry.cell().isLive() ? Math.max(last, entry.cell().expiresMillis()) : last;
        }
        return last;
    }

    /** The column's value, which is null when no cell is live. */
    public Value value() {
        if (!type.isMultiCell()) {
            return at(Value.EMPTY).value();
        }
        List<Entry> live = live();
        if (live.isEmpty()) {
            return Value.NULL;
        }
        CompositeType composite = (CompositeType) type;
        if (type instanceof UserType user) {
            return composite.join(IntStream.range(0, user.parameters().size())
                    .mapToObj(i -> at(Value.ofLong(i)).value())
                    .toList());
        }
        List<Value> parts = new ArrayList<>();
        for (Entry entry : live) {
            if (!isKind(CollectionType.Kind.LIST)) {
                parts.add(entry.path());
            }
            if (!isKind(CollectionType.Kind.SET)) {
                parts.add(entry.cell().value());
            }
        }
        return composite.join(parts);
    }

    private boolean isKind(CollectionType.Kind kind) {
        return type instanceof CollectionType collection && collection.kind() == kind;
    }

    private Value sortKey(Value path) {
        if (!type.isMultiCell()) {
            return path;
        }
        boolean keyed = isKind(CollectionType.Kind.SET) || isKind(CollectionType.Kind.MAP);
        return SortKeys.of(keyed ? ((CollectionType) type).keyType() : NativeType.BIGINT, path);
    }
}

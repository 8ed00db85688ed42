package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** The place just before, or just after, all rows of a partition whose clustering values start with a prefix. */
public record Boundary(List<Value> prefix, boolean after, Value sortKey) implements Comparable<Boundary> {
    public static final Boundary START = before(List.of(), List.of());
    public static final Boundary END = after(List.of(), List.of());

    public static Boundary before(List<Column> clustering, List<Value> prefix) {
        return of(clustering, prefix, false);
    }

    public static Boundary after(List<Column> clustering, List<Value> prefix) {
        return of(clustering, prefix, true);
    }

    private static Boundary of(List<Column> clustering, List<Value> prefix, boolean after) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (int i = 0; i < prefix.size(); i++) {
            key.writeBytes(clustering.get(i).sortKey(prefix.get(i)).bytes());
        }
        // No value's sort key starts with either of these.
        key.write(after ? 0xFF : 0);
        return new Boundary(List.copyOf(prefix), after, Value.of(key.toByteArray()));
    }

    @Override
    public int compareTo(Boundary other) {
        return sortKey.compareTo(other.sortKey);
    }
}

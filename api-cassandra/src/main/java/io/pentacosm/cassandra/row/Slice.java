package io.pentacosm.cassandra.row;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.type.Value;
import java.util.List;

/** The rows of a partition that lie between two boundaries. */
public record Slice(Boundary start, Boundary end) {
    public static final Slice ALL = new Slice(Boundary.START, Boundary.END);

    public static Slice of(List<Column> clustering, List<Value> prefix) {
        return prefix.isEmpty()
                ? ALL
                : new Slice(Boundary.before(clustering, prefix), Boundary.after(clustering, prefix));
    }

    public boolean isEmpty() {
        return start.compareTo(end) >= 0;
    }

    public boolean contains(Boundary row) {
        return start.compareTo(row) <= 0 && row.compareTo(end) < 0;
    }

    /** Whether this is the place of just one row, in a table with that many clustering columns. */
    public boolean isRow(int clusteringSize) {
        return !start.after()
                && end.after()
                && start.prefix().size() == clusteringSize
                && start.prefix().equals(end.prefix());
    }

    public Slice intersect(Slice other) {
        return new Slice(
                start.compareTo(other.start) >= 0 ? start : other.start,
                end.compareTo(other.end) <= 0 ? end : other.end);
    }
}

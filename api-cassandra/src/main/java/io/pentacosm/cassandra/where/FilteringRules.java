package io.pentacosm.cassandra.where;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.where.Restriction.Subject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Cassandra's rules on which queries need an index or ALLOW FILTERING. They refuse queries; they do not plan them. */
public final class FilteringRules {
    private final Restrictions where;
    private final List<Index> indexes;
    private final boolean allowed;
    /** What neither the partition key nor the clustering order can answer. */
    private final Set<Restriction> filtered = new LinkedHashSet<>();

    private final boolean indexed;
    private final boolean keyRange;
    private boolean usesIndex;

    /** Refuses the clause if Cassandra would. */
    public FilteringRules(Restrictions where, boolean allowFiltering) {
        this.where = where;
        this.indexes = where.table().indexes();
        this.allowed = allowFiltering;
        this.indexed = where.all().stream().anyMatch(this::isServed);
        this.keyRange = !where.namesPartitions() || where.restrictsToken();
        checkPartitionKey();
        checkClustering();
        checkOtherColumns();
        checkFiltered();
    }

    public boolean usesIndex() {
        return usesIndex;
    }

    /** Whether the query is over a range of partitions rather than a list of them. */
    public boolean isKeyRange() {
        return keyRange;
    }

    private boolean isServed(Restriction restriction) {
        return indexes.stream().anyMatch(restriction::isServedBy);
    }

    private void checkPartitionKey() {
        if (where.namesPartitions()) {
            return;
        }
        List<Restriction> partition = where.on(Column.Kind.PARTITION_KEY);
        requireFiltering(!partition.isEmpty() && !indexed);
        usesIndex = indexed && (!partition.isEmpty() || !where.restrictsToken());
        filtered.addAll(partition);
    }

    private void checkClustering() {
        List<Restriction> clustering = where.on(Column.Kind.CLUSTERING);
        checkNothingFollowsSlice();
        if (where.filtersClustering()) {
            require(
                    indexed || allowed,
                    "A clustering column can be restricted only if those before it have = or IN, or with ALLOW FILTERING");
            usesIndex |= indexed;
        }
        usesIndex |= keyRange && clustering.stream().anyMatch(this::isServed);
        if (usesIndex || where.filtersClustering()) {
            filtered.addAll(clustering);
        }
        List<Restriction> slicing = where.slicing();
        for (Restriction restriction : clustering) {
            boolean filters = !slicing.contains(restriction)
                    || (restriction.operator().isSlice() && filtered.contains(restriction) && isServed(restriction));
            boolean several = filters && restriction.subject() == Subject.COLUMNS;
            require(
                    !several || !restriction.operator().isSlice(),
                    "A slice on several columns cannot be used for filtering");
            require(
                    !several
                            || restriction.operator() != Operator.IN
                            || restriction.columns().size() == 1,
                    "IN on several columns cannot be used for filtering");
        }
    }

    private void checkNothingFollowsSlice() {
        Restriction last = null;
        for (Restriction added : where.all()) {
            if (added.first().kind() != Column.Kind.CLUSTERING) {
                continue;
            }
            int order =
                    last == null ? 0 : added.first().position() - last.first().position();
            if (last != null && order != 0 && !allowed && !isServed(added)) {
                Restriction leading = order > 0 ? last : added;
                require(
                        !leading.operator().isSlice(),
                        "No clustering column after %s can be restricted, since it has a range; or use ALLOW FILTERING",
                        leading.first());
            }
            last = order >= 0 ? added : last;
        }
    }

    private void checkOtherColumns() {
        List<Restriction> others = where.all().stream()
                .filter(restriction -> !restriction.first().isKey())
                .toList();
        if (!others.isEmpty()) {
            requireFiltering(!indexed);
            usesIndex |= indexed;
            filtered.addAll(others);
        }
    }

    private void checkFiltered() {
        require(
                !usesIndex || !where.hasIn(Column.Kind.PARTITION_KEY),
                "A query on an indexed column cannot have IN on the partition key");
        if (filtered.isEmpty() && !where.restricts(Column.Kind.CLUSTERING)) {
            return;
        }
        // Storage-attached indexes answer a query together; any other must answer it alone.
        List<Index> attached = indexes.stream().filter(Index::isStorageAttached).toList();
        boolean answered = usesIndex && (serves(attached) || (filtered.size() == 1 && serves(indexes)));
        requireFiltering((keyRange || usesIndex) && !answered);
    }

    private boolean serves(List<Index> group) {
        return filtered.stream()
                .allMatch(restriction -> restriction.columns().stream()
                        .allMatch(column -> group.stream()
                                .anyMatch(index ->
                                        index.column().equals(column.name()) && restriction.isServedBy(index))));
    }

    private void requireFiltering(boolean needed) {
        require(
                allowed || !needed,
                "Cannot execute this query as it might involve data filtering, so its cost is unpredictable. To run it anyway, use ALLOW FILTERING");
    }
}

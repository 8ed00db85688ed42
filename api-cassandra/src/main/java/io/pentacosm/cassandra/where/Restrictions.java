package io.pentacosm.cassandra.where;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.syntax.Relation;
import io.pentacosm.cassandra.where.Restriction.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A whole WHERE clause. */
public final class Restrictions {
    private final Table table;
    private final List<Restriction> all = new ArrayList<>();
    private final List<Restriction> partition;
    private final List<Restriction> clustering;

    public Restrictions(List<Relation> relations, Binder binder) {
        table = binder.table();
        require(relations.size() <= 1000, "A WHERE clause may have 1000 relations at most");
        for (Relation relation : relations) {
            Restriction added = Restriction.of(relation, binder);
            all.forEach(earlier -> checkTogether(earlier, added));
            all.add(added);
        }
        partition = on(Column.Kind.PARTITION_KEY);
        clustering = on(Column.Kind.CLUSTERING);
    }

    private static void checkTogether(Restriction earlier, Restriction added) {
        if ((earlier.subject() == Subject.TOKEN) != (added.subject() == Subject.TOKEN)
                || Collections.disjoint(earlier.columns(), added.columns())) {
            return;
        }
        boolean range = earlier.operator().isSlice()
                && added.operator().isSlice()
                && earlier.operator().isLowerBound() != added.operator().isLowerBound()
                && earlier.first().equals(added.first());
        require(
                range || (earlier.looksInside() && added.looksInside()),
                "%s cannot be restricted by more than one relation, but for a lower and an upper bound",
                added.first());
    }

    /** In the order of their columns, and without those on the token. */
    List<Restriction> on(Column.Kind kind) {
        return all.stream()
                .filter(restriction -> restriction.first().kind() == kind && restriction.subject() != Subject.TOKEN)
                .sorted(Comparator.comparingInt(
                        restriction -> restriction.first().position()))
                .toList();
    }

    Table table() {
        return table;
    }

    List<Restriction> all() {
        return all;
    }

    public boolean restricts(Column.Kind kind) {
        return !on(kind).isEmpty();
    }

    boolean restrictsToken() {
        return all.stream().anyMatch(restriction -> restriction.subject() == Subject.TOKEN);
    }

    /** Whether = or IN gives every column of the partition key. */
    public boolean namesPartitions() {
        return partition.size() == table.columns().partitionKey().size()
                && partition.stream().allMatch(Restriction::enumerates);
    }

    /** Whether = or IN gives every clustering column. */
    public boolean namesRows() {
        return clustering.stream().allMatch(Restriction::enumerates)
                && clustering.stream()
                                .mapToInt(restriction -> restriction.columns().size())
                                .sum()
                        == table.columns().clustering().size();
    }

    public boolean hasIn(Column.Kind kind) {
        return on(kind).stream().anyMatch(restriction -> restriction.operator() == Operator.IN);
    }

    public boolean fixes(Column column) {
        return all.stream()
                .anyMatch(restriction -> restriction.subject() != Subject.TOKEN
                        && restriction.enumerates()
                        && restriction.operator() == Operator.EQUAL
                        && restriction.columns().contains(column));
    }

    /** The leading restrictions on clustering columns, which select slices. The others can only filter. */
    List<Restriction> slicing() {
        int position = 0;
        int count = 0;
        for (Restriction restriction : clustering) {
            if (restriction.looksInside() || restriction.first().position() != position) {
                break;
            }
            position += restriction.enumerates() ? restriction.columns().size() : 0;
            count++;
        }
        return clustering.subList(0, count);
    }

    boolean filtersClustering() {
        return slicing().size() < clustering.size();
    }

    /** Refuses what UPDATE and DELETE cannot take. */
    public void checkForWrite() {
        require(!restrictsToken(), "token() cannot be used in the WHERE clause of UPDATE or DELETE");
        require(
                !restricts(Column.Kind.REGULAR) && !restricts(Column.Kind.STATIC),
                "Only PRIMARY KEY columns can be in the WHERE clause of UPDATE or DELETE");
        require(
                namesPartitions(),
                "Some partition key parts are missing: each of %s needs = or IN",
                table.columns().partitionKey());
        require(!filtersClustering(), "A clustering column can be restricted only if those before it have = or IN");
    }

    /** Works out once which restrictions select and which filter. Across a range of partitions, those that slice do both. */
    public Function<Scope, Extent> compile() {
        boolean named = namesPartitions();
        List<Restriction> slicing = slicing();
        List<Restriction> others = all.stream()
                .filter(restriction -> !named || !(slicing.contains(restriction) || partition.contains(restriction)))
                .toList();
        return scope -> new Extent(
                table.columns(), named ? bind(partition, scope) : null, bind(slicing, scope), bind(others, scope));
    }

    private static List<Filter> bind(List<Restriction> restrictions, Scope scope) {
        List<Filter> filters = new ArrayList<>(restrictions.size());
        restrictions.forEach(restriction -> filters.add(restriction.bind(scope)));
        return filters;
    }
}

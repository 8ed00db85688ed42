package io.pentacosm.cassandra.where;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.pentacosm.cassandra.row.Boundary;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The partitions and slices that a WHERE clause selects with its values bound, and the filters that remain. */
public final class Extent {
    /** IN on several columns selects every combination. */
    private static final int MAX_COMBINATIONS = 100_000;

    private static final int MAX_KEY_BYTES = 0xFFFF;

    private final Columns columns;
    private final @Nullable List<List<Value>> partitions;
    private final List<Slice> slices;
    private final List<Filter> filters;
    private long fromToken = Long.MIN_VALUE;
    private long toToken = Long.MAX_VALUE;

    Extent(Columns columns, @Nullable List<Filter> partition, List<Filter> slicing, List<Filter> filters) {
        this.columns = columns;
        this.filters = filters;
        this.partitions = partition == null ? null : combinations(partition, key -> partitionOrder(columns, key));
        this.slices = slices(slicing);
        require(
                partitions == null || (long) partitions.size() * slices.size() <= MAX_COMBINATIONS,
                "IN selects more than %s combinations",
                MAX_COMBINATIONS);
        filters.stream()
                .filter(filter -> filter.restriction().subject() == Restriction.Subject.TOKEN)
                .forEach(this::narrowTokens);
    }

    /** The keys of the partitions, by value; null for all partitions between the tokens. */
    public @Nullable List<List<Value>> partitions() {
        return partitions;
    }

    /** In the order of the rows, and without overlap. */
    public List<Slice> slices() {
        return slices;
    }

    public long fromToken() {
        return fromToken;
    }

    public long toToken() {
        return toToken;
    }

    public List<Filter> filters() {
        return filters;
    }

    /** Whether a row from these partitions and slices passes the rest of the clause. */
    public boolean matches(Row row) {
        for (Filter filter : filters) {
            if (!isOpenEnd(filter) && !filter.matches(row, columns)) {
                return false;
            }
        }
        return true;
    }

    public boolean inSlices(List<Value> clustering) {
        Boundary place = Boundary.before(columns.clustering(), clustering);
        int found = Collections.binarySearch(Lists.transform(slices, Slice::start), place);
        return found >= 0 || (found < -1 && slices.get(-found - 2).contains(place));
    }

    /** The ring wraps around, so as an upper bound the least token stands for its end. */
    private static boolean isOpenEnd(Filter filter) {
        Operator operator = filter.restriction().operator();
        return filter.restriction().subject() == Restriction.Subject.TOKEN
                && operator.isSlice()
                && !operator.isLowerBound()
                && tokenOf(filter) == Long.MIN_VALUE;
    }

    private static long tokenOf(Filter filter) {
        require(!filter.operands().get(0).isEmpty(), "A token cannot be empty");
        return filter.operands().get(0).asLong();
    }

    private void narrowTokens(Filter filter) {
        Operator operator = filter.restriction().operator();
        if (operator == Operator.EQUAL || operator.isLowerBound()) {
            fromToken = tokenOf(filter);
        }
        if (!operator.isLowerBound() && !isOpenEnd(filter)) {
            toToken = tokenOf(filter);
        }
    }

    private static Value partitionOrder(Columns columns, List<Value> key) {
        return Boundary.before(columns.partitionKey(), key).sortKey();
    }

    private static List<List<Value>> combinations(List<Filter> filters, Function<List<Value>, Value> sortKey) {
        List<List<Value>> all = List.of(List.of());
        for (Filter filter : filters) {
            require(
                    (long) all.size() * filter.operands().size() <= MAX_COMBINATIONS,
                    "IN selects more than %s combinations",
                    MAX_COMBINATIONS);
            List<List<Value>> longer = new ArrayList<>();
            for (List<Value> prefix : all) {
                filter.tuples().forEach(more -> longer.add(checkLength(concat(prefix, more))));
            }
            all = longer;
        }
        if (all.size() <= 1) {
            return all;
        }
        SortedMap<Value, List<Value>> distinct = new TreeMap<>();
        all.forEach(key -> distinct.put(sortKey.apply(key), key));
        return List.copyOf(distinct.values());
    }

    public static List<Value> checkLength(List<Value> key) {
        int length = 0;
        for (Value part : key) {
            length += part.length();
        }
        require(length <= MAX_KEY_BYTES, "Key length of %s is longer than the maximum of %s", length, MAX_KEY_BYTES);
        return key;
    }

    private List<Slice> slices(List<Filter> slicing) {
        if (slicing.isEmpty()) {
            return List.of(Slice.ALL);
        }
        List<Filter> bounds = slicing.stream()
                .filter(filter -> filter.restriction().operator().isSlice())
                .toList();
        List<Slice> all = new ArrayList<>();
        for (List<Value> prefix : combinations(
                slicing.subList(0, slicing.size() - bounds.size()),
                key -> Boundary.before(columns.clustering(), key).sortKey())) {
            List<Slice> within = List.of(Slice.of(columns.clustering(), prefix));
            for (Filter bound : bounds) {
                List<Slice> allowed = beyond(prefix, bound);
                within = within.stream()
                        .flatMap(slice -> allowed.stream().map(slice::intersect))
                        .filter(slice -> !slice.isEmpty())
                        .toList();
            }
            all.addAll(within);
        }
        all.sort(Comparator.comparing(Slice::start));
        return all;
    }

    /**
     * The rows under the prefix that pass a bound. {@code (a, b) > (x, y)} is {@code a > x}, or {@code a = x} and {@code
     * b > y}; each is one slice, whichever way its column is ordered.
     */
    private List<Slice> beyond(List<Value> prefix, Filter bound) {
        List<Column> clustering = columns.clustering();
        Operator operator = bound.restriction().operator();
        List<Value> full = concat(prefix, bound.tuples().get(0));
        List<Slice> slices = new ArrayList<>();
        for (int i = prefix.size(); i < full.size(); i++) {
            Slice parent = Slice.of(clustering, full.subList(0, i));
            Slice equal = Slice.of(clustering, full.subList(0, i + 1));
            boolean inclusive = i == full.size() - 1 && operator.holds(0);
            slices.add(
                    operator.isLowerBound() != clustering.get(i).descending()
                            ? new Slice(inclusive ? equal.start() : equal.end(), parent.end())
                            : new Slice(parent.start(), inclusive ? equal.end() : equal.start()));
        }
        return slices;
    }

    private static List<Value> concat(List<Value> first, List<Value> second) {
        return first.isEmpty()
                ? second
                : ImmutableList.<Value>builder().addAll(first).addAll(second).build();
    }
}

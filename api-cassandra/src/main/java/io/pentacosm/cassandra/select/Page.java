package io.pentacosm.cassandra.select;

import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.Objects.requireNonNull;

import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers one answer to a query. */
final class Page {
    static final int MAX_NEAREST = 1000;

    private static final int PAGE_BYTES = 2 << 20;
    private static final int UNPAGED_BYTES = 48 << 20;
    private static final int BYTES_PER_VALUE = 24;
    /** A filter that finds little ends its page after so many rows, well before a driver gives up on it. */
    private static final int ROWS_READ_PER_PAGE = 50_000;

    private record Sorted(Value key, List<Value> row) {}

    private final Projection projection;
    private final Matches matches;
    private final Request request;
    private final Scope scope;
    private final int limit;
    private final List<List<Value>> rows = new ArrayList<>();
    private long bytes;
    private long rowsRead;

    Page(Projection projection, Matches matches, Request request, int limit) {
        this.projection = projection;
        this.matches = matches;
        this.request = request;
        this.scope = request.scope();
        this.limit = limit;
    }

    /** The one row of aggregates without GROUP BY. */
    Result ofTotal() {
        Projection.Group all = null;
        for (Row row = nextRow(); row != null; row = nextRow()) {
            if (matches.passes(row) && matches.admit()) {
                all = all != null ? all : projection.startGroup(row, scope);
                all.add(row);
            }
        }
        rows.add((all != null ? all : projection.startGroup(Row.NONE, scope)).finish());
        return result(Value.NULL);
    }

    /** The next rows or groups, in the order in which they are read. */
    Result next(@Nullable Grouping grouping) {
        BiConsumer<Row, List<Value>> sink = (first, values) -> {
            rows.add(values);
            charge(values, 1);
        };
        return result(grouping == null ? readRows(sink) : readGroups(grouping, sink));
    }

    /** All rows or groups, of which only the best {@code limit} are held at a time. */
    Result sorted(Sorting sorting, @Nullable Grouping grouping) {
        Function<Scope, Value> sortKey = requireNonNull(sorting.sortKey());
        Comparator<Sorted> order =
                sorting.reversed() ? Comparator.comparing(Sorted::key).reversed() : Comparator.comparing(Sorted::key);
        List<Sorted> best = new ArrayList<>();
        Page all = new Page(
                projection,
                matches,
                new Request(scope, 0, Value.NULL, Cell.NO_TIME, request.localAddress()),
                Integer.MAX_VALUE);
        BiConsumer<Row, List<Value>> sink = (first, values) -> {
            Value key = sortKey.apply(scope.at(first, List.of()));
            if (key.isPresent()) {
                best.add(new Sorted(key, values));
                all.charge(values, 1);
            }
            if (best.size() > 2L * limit) {
                best.sort(order);
                best.subList(limit, best.size()).forEach(dropped -> all.charge(dropped.row(), -1));
                best.subList(limit, best.size()).clear();
            }
        };
        Value state = grouping == null ? all.readRows(sink) : all.readGroups(grouping, sink);
        best.stream().sorted(order).limit(limit).forEach(sorted -> rows.add(sorted.row()));
        return result(state);
    }

    private Value readRows(BiConsumer<Row, List<Value>> sink) {
        while (!isFull()) {
            Row row = nextRow();
            if (row == null) {
                return matches.stateAtEnd(limit - rows.size());
            }
            if (matches.passes(row) && matches.admit()) {
                sink.accept(row, projection.project(scope.at(row, List.of())));
            }
        }
        return matches.stateAfter(limit - rows.size());
    }

    /** A group is known to be whole only at the first row of the next, so the page ends just before that row. */
    private Value readGroups(Grouping grouping, BiConsumer<Row, List<Value>> sink) {
        Projection.Group group = null;
        Row first = Row.NONE;
        List<Value> key = List.of();
        while (true) {
            Value before =
                    group != null && request.pageSize() > 0 ? matches.stateAfter(limit - rows.size() - 1) : Value.NULL;
            Row row = nextRow();
            if (group != null
                    && (row == null
                            || matches.startsPartition()
                            || !grouping.keyOf(row, scope).equals(key))) {
                sink.accept(first, group.finish());
                group = null;
                if (row != null && isFull()) {
                    return before;
                }
            }
            if (row == null) {
                return Value.NULL;
            }
            if (matches.passes(row) && (group != null || matches.admit())) {
                if (group == null) {
                    first = row;
                    key = grouping.keyOf(row, scope);
                    group = projection.startGroup(row, scope);
                }
                group.add(row);
            }
        }
    }

    private @Nullable Row nextRow() {
        if (++rowsRead % 256 == 0) {
            request.meter().checkDeadline();
        }
        return matches.next();
    }

    private boolean isFull() {
        int pageSize = request.pageSize();
        return rows.size() >= limit
                || (pageSize > 0
                        && (rows.size() >= pageSize
                                || bytes >= PAGE_BYTES
                                || rowsRead >= Math.max(pageSize, ROWS_READ_PER_PAGE)));
    }

    private void charge(List<Value> values, int sign) {
        for (Value value : values) {
            bytes += (long) sign * (BYTES_PER_VALUE + value.length());
        }
        require(bytes <= UNPAGED_BYTES, "The result is larger than %s MB: read it in pages", UNPAGED_BYTES >> 20);
    }

    private Result result(Value pagingState) {
        return new Result.Rows(projection.fields(), rows, pagingState);
    }
}

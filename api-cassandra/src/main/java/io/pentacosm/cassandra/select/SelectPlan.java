package io.pentacosm.cassandra.select;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Plan;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Extent;
import io.pentacosm.cassandra.where.FilteringRules;
import io.pentacosm.cassandra.where.Restrictions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled SELECT. */
public final class SelectPlan implements Plan {
    private final Columns columns;
    private final RowSource source;
    private final Projection projection;
    private final Function<Scope, Extent> where;
    private final @Nullable Grouping grouping;
    private final Sorting sorting;
    private final @Nullable Expression partitionLimit;
    private final @Nullable Expression limit;
    private final boolean distinct;
    private final boolean staticRows;

    public SelectPlan(Statement.Select select, Binder binder, RowSource source) {
        this.columns = binder.table().columns();
        this.source = source;
        this.distinct = select.distinct();
        projection = new Projection(select, binder);
        Restrictions restrictions = new Restrictions(select.where(), binder);
        FilteringRules rules = new FilteringRules(restrictions, select.allowFiltering());
        where = restrictions.compile();
        grouping = select.groupBy().isEmpty() ? null : Grouping.of(select.groupBy(), restrictions, binder);
        sorting = Sorting.of(select.orderBy(), restrictions, rules, binder);
        partitionLimit = select.partitionLimit() == null
                ? null
                : binder.bind(select.partitionLimit(), "[per_partition_limit]", NativeType.INT);
        limit = select.limit() == null ? null : binder.bind(select.limit(), "[limit]", NativeType.INT);
        boolean wholePartitions =
                !restrictions.restricts(Column.Kind.CLUSTERING) && !restrictions.restricts(Column.Kind.REGULAR);
        staticRows = wholePartitions && columns.hasStatics();
        check(restrictions, rules, wholePartitions);
    }

    private void check(Restrictions restrictions, FilteringRules rules, boolean wholePartitions) {
        List<Column> selected = projection.columns();
        boolean partitionWide = selected.stream().allMatch(Column::isPartitionWide);
        require(
                !partitionWide
                        || selected.stream().noneMatch(Column::isStatic)
                        || !restrictions.restricts(Column.Kind.CLUSTERING),
                "Clustering columns cannot be restricted when only static columns are selected");
        require(
                partitionLimit == null || grouping != null || !projection.aggregates(),
                "PER PARTITION LIMIT cannot be used with aggregates but by GROUP BY");
        require(
                !sorting.nearest()
                        || (limit != null && partitionLimit == null && grouping == null && !projection.aggregates()),
                "ANN OF needs a LIMIT, and takes no PER PARTITION LIMIT, GROUP BY or aggregate");
        require(!source.isEndless() || !projection.aggregates(), "A change feed query takes no aggregates");
        if (distinct) {
            require(partitionLimit == null, "PER PARTITION LIMIT cannot be used with SELECT DISTINCT");
            require(sorting.sortKey() == null, "SELECT DISTINCT cannot order the rows of several partitions");
            require(
                    partitionWide && wholePartitions,
                    "SELECT DISTINCT can select and restrict only partition key and static columns");
            require(
                    !rules.isKeyRange() || selected.containsAll(columns.partitionKey()),
                    "SELECT DISTINCT must select all columns of the partition key");
            require(
                    grouping == null || !grouping.coversClustering(),
                    "SELECT DISTINCT cannot group by clustering columns");
        }
    }

    @Override
    public List<Field> resultFields() {
        return projection.fields();
    }

    @Override
    public CompletableFuture<Result> execute(Request request) {
        Scope scope = request.scope();
        Extent extent = where.apply(scope);
        int rowLimit = limitOf(limit, scope);
        int perPartition = distinct ? 1 : limitOf(partitionLimit, scope);
        PagingState state = request.pagingState().isNull()
                ? PagingState.start(rowLimit)
                : PagingState.decode(request.pagingState(), rowLimit);
        require(
                sorting.sortKey() == null
                        || sorting.nearest()
                        || request.pageSize() <= 0
                        || (extent.slices().isEmpty() && grouping == null && !projection.aggregates()),
                "Cannot page a query with both ORDER BY and IN on the partition key: turn paging off for it, or sort in the client");
        require(
                !sorting.nearest() || rowLimit <= Page.MAX_NEAREST,
                "The LIMIT of ANN OF is %s at most",
                Page.MAX_NEAREST);
        RowSource.Scan scan = new RowSource.Scan(extent, sorting.reversed(), staticRows, state.position());
        return source.read(scan, request, cursor -> {
            Matches matches = new Matches(
                    cursor,
                    extent,
                    columns,
                    state,
                    new Matches.Mode(perPartition, grouping != null, distinct, source.isEndless()));
            Page page = new Page(projection, matches, request, state.remaining());
            if (grouping == null && projection.aggregates()) {
                return page.ofTotal();
            }
            return sorting.sortKey() != null ? page.sorted(sorting, grouping) : page.next(grouping);
        });
    }

    private static int limitOf(@Nullable Expression limit, Scope scope) {
        Value value = limit == null ? Value.UNSET : limit.evaluate(scope);
        if (value.isUnset()) {
            return Integer.MAX_VALUE;
        }
        require(!value.isEmpty() && value.asLong() > 0, "LIMIT must be strictly positive");
        return (int) value.asLong();
    }
}

package io.pentacosm.nosql.query;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Strings;
import io.pentacosm.core.Container;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.CompiledQuery;
import io.pentacosm.nosql.sql.ContainerTraits;
import io.pentacosm.nosql.sql.Environment;
import io.pentacosm.nosql.sql.InputItem;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.UserFunctions;
import io.pentacosm.nosql.sql.function.Aggregate;
import io.pentacosm.nosql.sql.syntax.Query;
import io.pentacosm.nosql.sql.syntax.SqlParser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.jspecify.annotations.Nullable;

/** Runs queries. Unless the query {@link #isLight}, every method may block. Each refuses a bad query with a {@link NoSqlException} that says why. */
public final class Queries {

    /** A condition is tested while its item's other writers wait. */
    private static final Duration CONDITION_TIME_LIMIT = Duration.ofSeconds(5);

    private static final int CACHED_CHARACTERS = 1 << 19;
    private static final int WEIGHT_PER_QUERY = 64;

    private record Text(String sql, boolean condition) {}

    private static final LoadingCache<Text, CompiledQuery> COMPILED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHED_CHARACTERS)
            .<Text, CompiledQuery>weigher(
                    (text, query) -> WEIGHT_PER_QUERY + text.sql().length())
            .build(text -> new CompiledQuery(
                    text.condition() ? SqlParser.parseCondition(text.sql()) : SqlParser.parseQuery(text.sql())));

    private Queries() {}

    /** Whether the query has been compiled before, and computes so little that an event loop may run it. */
    public static boolean isLight(QuerySpec spec, ContainerTraits traits) {
        CompiledQuery query = COMPILED.getIfPresent(new Text(spec.text(), false));
        return query != null && query.isLight() && traits.computedProperties().isEmpty();
    }

    /** Whether the query is {@code SELECT VALUE} of one aggregate over all that it reads, with nothing to drop its result. */
    public static boolean isLoneAggregate(QuerySpec spec) {
        Query query = compile(spec.text()).syntax();
        return query.projection() instanceof Query.Projection.Value value
                && Aggregate.calledBy(value.expression()) != null
                && query.groupBy().isEmpty()
                && query.top() == null
                && query.limit() == null;
    }

    /** A page of a query over a container's items. */
    public static QueryPage overItems(QuerySpec spec, ItemScope scope, Paging paging) {
        QueryRun run = start(spec, scope.traits(), scope.functions(), scope.timeLimit());
        return new Pager(run, spec.fingerprint(), new ContainerSource(run, scope), paging, Pager.SCAN_SLICE).page();
    }

    /**
     * The plan by which an SDK runs a query across partition key ranges. This reads no items.
     *
     * @param features the request's {@code x-ms-cosmos-supported-query-features}
     * @param onePartition whether the request names a whole partition key
     */
    public static BsonDocument plan(
            QuerySpec spec,
            Container container,
            ContainerTraits traits,
            UserFunctions functions,
            @Nullable String features,
            boolean onePartition) {
        QueryRun run = start(spec, traits, functions, ItemScope.PAGE_TIME_LIMIT);
        TargetRanges ranges = new TargetRanges(run, container);
        BsonDocument info = ClientPlan.merging(run, Strings.nullToEmpty(features));
        if (info == null && !onePartition && !ranges.lieInOnePartition()) {
            throw NoSqlException.badRequest(
                    "Compositions of aggregates and other expressions, subqueries that group the container, and "
                            + "an order over parts of items are not allowed across partitions. Name a partition key.");
        }
        return new BsonDocument("partitionedQueryExecutionInfoVersion", new BsonInt32(2))
                .append(
                        "queryInfo",
                        info == null ? ClientPlan.passThrough(run.query().syntax()) : info)
                .append("queryRanges", ranges.toJson());
    }

    /** A page of a query over resources such as databases or offers, whose {@code _rid}s must differ. */
    public static QueryPage overList(QuerySpec spec, List<BsonDocument> resources, Paging paging) {
        QueryRun run = start(spec, ContainerTraits.DEFAULT, UserFunctions.NONE, ItemScope.PAGE_TIME_LIMIT);
        return new Pager(run, spec.fingerprint(), new ListSource(resources), paging, Pager.SCAN_SLICE).page();
    }

    /** Compiles a patch's condition, {@code FROM c WHERE ...}, into a test of an item's view. */
    public static Predicate<BsonDocument> condition(String text) {
        CompiledQuery query = COMPILED.get(new Text(text, true));
        return view -> {
            Environment environment =
                    new Environment(Map.of(), ContainerTraits.DEFAULT, UserFunctions.NONE, CONDITION_TIME_LIMIT);
            return !query.start(environment).forEachResult(new InputItem(view, 0), result -> false);
        };
    }

    private static QueryRun start(QuerySpec spec, ContainerTraits traits, UserFunctions functions, Duration timeLimit) {
        Environment environment = new Environment(spec.parameters(), traits, functions, timeLimit);
        return compile(spec.text()).start(environment);
    }

    static CompiledQuery compile(String sql) {
        return COMPILED.get(new Text(sql, false));
    }
}

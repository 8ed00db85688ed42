package io.pentacosm.cassandra.storage;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static java.util.Objects.requireNonNull;

import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.RowSource;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.syntax.Relation;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Extent;
import io.pentacosm.core.Container;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.placement.HashRange;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonString;

/**
 * Cosmos DB's change feed query: the latest version of each row written since some time, in the order of the writes.
 * Its WHERE clause calls {@code COSMOS_CHANGEFEED_START_TIME()} or {@code COSMOS_CHANGEFEED_FROM_START()}, and perhaps
 * {@code COSMOS_FEEDRANGE()}.
 */
public final class FeedQuery implements RowSource {
    private static final String START_TIME = "cosmos_changefeed_start_time";
    private static final String FROM_START = "cosmos_changefeed_from_start";
    private static final String RANGE = "cosmos_feedrange";
    private static final Map<String, NativeType> OPTIONS =
            Map.of(START_TIME, NativeType.TEXT, FROM_START, NativeType.BOOLEAN, RANGE, NativeType.TEXT);

    private final StoredTable table;
    private final Executor workers;
    private final Map<String, Expression> options = new HashMap<>();

    public FeedQuery(Statement.Select select, StoredTable table, Binder binder, Executor workers) {
        this.table = table;
        this.workers = workers;
        for (Relation relation : select.where()) {
            if (isOption(relation)) {
                String name = ((Term.Call) relation.target()).function();
                NativeType type = OPTIONS.get(name);
                if (type == null) {
                    throw unsupported(name + "()");
                }
                require(
                        relation.operator() == Operator.EQUAL
                                && options.put(name, binder.bind(relation.value(), name, type)) == null,
                        "%s() takes one relation, with =",
                        name);
            }
        }
        require(
                options.containsKey(START_TIME) != options.containsKey(FROM_START),
                "A change feed query needs either %s() or %s()",
                START_TIME,
                FROM_START);
        require(
                !select.distinct()
                        && select.groupBy().isEmpty()
                        && select.orderBy().isEmpty()
                        && select.partitionLimit() == null,
                "A change feed query takes no DISTINCT, GROUP BY, ORDER BY or PER PARTITION LIMIT");
    }

    public static boolean isOption(Relation relation) {
        return relation.target() instanceof Term.Call call && call.function().startsWith("cosmos_");
    }

    /** The ranges that readers may share out: one for each physical partition. */
    public static List<String> rangesOf(Container container) {
        Partitions partitions = container.partitions();
        return partitions.all().stream()
                .map(partitions::range)
                .map(range -> JsonText.text(new BsonDocument("min", new BsonString(range.min()))
                        .append("max", new BsonString(range.max()))))
                .toList();
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public CompletableFuture<Result> read(Scan scan, Request request, Function<RowCursor, Result> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    List<FeedScope> scopes = scopes(scan.extent(), request.scope());
                    Value position = scan.position().isPresent()
                            ? scan.position()
                            : FeedCursor.startingAt(table, starts(scopes, request.scope()));
                    PartitionReader reader = new PartitionReader(
                            table,
                            table.container().reader(request.meter()),
                            scan,
                            request.scope().nowMillis());
                    return work.apply(new FeedCursor(reader, scopes, position, request));
                },
                workers);
    }

    private List<FeedScope> scopes(Extent extent, Scope scope) {
        HashRange range = options.containsKey(RANGE) ? parseRange(option(RANGE, scope)) : HashRange.ALL;
        Partitions partitions = table.container().partitions();
        List<List<Value>> keys = extent.partitions();
        if (keys == null) {
            return partitions.overlapping(range).stream()
                    .map(partitions::shardIndex)
                    .distinct()
                    .map(shard -> new FeedScope(shard, range, null))
                    .toList();
        }
        return keys.stream()
                .map(table.mapping()::partitionKey)
                .map(key -> new FeedScope(partitions.shardIndex(partitions.of(key)), range, key))
                .toList();
    }

    private static HashRange parseRange(Value json) {
        if (JsonText.parse(json.bytes()) instanceof BsonDocument range
                && range.get("min") instanceof BsonString min
                && range.get("max") instanceof BsonString max) {
            return new HashRange(min.getValue(), max.getValue());
        }
        throw invalid("A feed range must come from system_cosmos.feedranges");
    }

    private List<Long> starts(List<FeedScope> scopes, Scope scope) {
        ChangeFeed feed = table.container().changes();
        Function<Integer, Long> start;
        if (options.containsKey(FROM_START)) {
            boolean fromStart = option(FROM_START, scope).asBoolean();
            start = shard -> fromStart ? 0 : feed.now(shard);
        } else {
            Instant time = Instant.ofEpochMilli(
                    Texts.parse(NativeType.TIMESTAMP, option(START_TIME, scope).asText())
                            .asLong());
            start = shard -> feed.positionAt(shard, time);
        }
        Map<Integer, Long> byShard = new HashMap<>();
        return scopes.stream()
                .map(each -> byShard.computeIfAbsent(each.shard(), start))
                .toList();
    }

    private Value option(String name, Scope scope) {
        Value value = requireNonNull(options.get(name)).evaluate(scope);
        require(!value.isEmpty(), "%s() needs a value", name);
        return value;
    }
}

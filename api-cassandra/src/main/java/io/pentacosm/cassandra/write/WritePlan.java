package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.expression.Binder;
import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Plan;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Statement.Conditions;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A compiled INSERT, UPDATE or DELETE. */
public final class WritePlan implements Plan {
    private final Writer writer;
    private final StoredTable table;
    private final Columns columns;
    private final Statement.Modification statement;
    private final List<ColumnCondition> conditions;
    private final @Nullable Expression timestamp;
    private final @Nullable Expression timeToLive;
    private final Targets.Compiled targets;
    private final boolean deletesRows;

    public WritePlan(Statement.Modification statement, StoredTable table, Binder binder, Writer writer) {
        this.writer = writer;
        this.table = table;
        this.columns = table.table().columns();
        this.statement = statement;
        Statement.Using using = statement.using();
        conditions = statement.conditions().relations().stream()
                .map(relation -> ColumnCondition.of(relation, binder))
                .toList();
        timestamp = using.timestamp() == null ? null : binder.bind(using.timestamp(), "[timestamp]", NativeType.BIGINT);
        timeToLive = using.timeToLive() == null ? null : binder.bind(using.timeToLive(), "[ttl]", NativeType.INT);
        targets = Targets.compile(statement, conditions, binder);
        deletesRows =
                statement instanceof Statement.Delete delete && delete.targets().isEmpty();

        boolean conditional = statement.conditions().kind() != Conditions.Kind.NONE;
        require(!conditional || timestamp == null, "A conditional write cannot name its timestamp");
        require(
                !columns.hasCounters() || (!conditional && timestamp == null && timeToLive == null),
                "A write to a table of counters takes no condition, timestamp or TTL");
    }

    @Override
    public CompletableFuture<Result> execute(Request request) {
        return writer.write(List.of(bind(request.scope())), false, request.clientMicros(), request);
    }

    public Mutation bind(Scope scope) {
        Targets bound = targets.binder().apply(scope);
        return new Mutation(
                this,
                scope,
                bound.partitions(),
                bound.slices(),
                bound.changes(),
                micros(timestamp, scope),
                expiry(scope));
    }

    static long micros(@Nullable Expression timestamp, Scope scope) {
        Value value = timestamp == null ? Value.UNSET : timestamp.evaluate(scope);
        require(
                value.isUnset() || (!value.isEmpty() && value.asLong() != Cell.NO_TIME),
                "Invalid timestamp: it is null or out of range");
        return value.isUnset() ? Cell.NO_TIME : value.asLong();
    }

    private long expiry(Scope scope) {
        Value value = timeToLive == null ? Value.UNSET : timeToLive.evaluate(scope);
        long seconds =
                value.isUnset() ? table.table().options().defaultTtlSeconds() : value.isEmpty() ? 0 : value.asLong();
        require(
                seconds >= 0 && seconds <= TableOptions.MAX_TTL_SECONDS,
                "A TTL must be from 0 to %s seconds, not %s",
                TableOptions.MAX_TTL_SECONDS,
                seconds);
        return seconds == 0 ? Item.NEVER : scope.nowMillis() + seconds * 1000;
    }

    StoredTable table() {
        return table;
    }

    boolean isCounter() {
        return columns.hasCounters();
    }

    boolean namesTimestamp() {
        return timestamp != null;
    }

    Conditions.Kind conditionKind() {
        return statement.conditions().kind();
    }

    List<ColumnCondition> conditions() {
        return conditions;
    }

    boolean marksRows() {
        return statement instanceof Statement.Insert || statement instanceof Statement.InsertJson;
    }

    boolean deletesRows() {
        return deletesRows;
    }

    boolean restrictsRows() {
        return targets.restrictsRows();
    }

    boolean listsRows() {
        return targets.listsRows();
    }
}

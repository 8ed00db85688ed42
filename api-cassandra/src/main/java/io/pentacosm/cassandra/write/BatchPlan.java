package io.pentacosm.cassandra.write;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.expression.Expression;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Plan;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Statement.Batch.Kind;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A batch. Every kind is atomic here, across partitions and tables. */
public record BatchPlan(Kind kind, @Nullable Expression timestamp, List<WritePlan> members, Writer writer)
        implements Plan {
    public BatchPlan {
        long counters = members.stream().filter(WritePlan::isCounter).count();
        boolean conditional =
                members.stream().anyMatch(member -> member.conditionKind() != Statement.Conditions.Kind.NONE);
        boolean memberTimes = members.stream().anyMatch(WritePlan::namesTimestamp);
        require(counters == 0 || kind != Kind.LOGGED, "A logged batch cannot change counters: use BEGIN COUNTER BATCH");
        require(
                counters == members.size() || (counters == 0 && kind != Kind.COUNTER),
                "Counter and other writes cannot share a batch");
        require(
                timestamp == null || !(conditional || counters > 0 || memberTimes),
                "The batch cannot name a timestamp, since it has conditions, counters or a statement with its own");
        require(
                !conditional
                        || members.stream()
                                        .map(member -> member.table().table().id())
                                        .distinct()
                                        .count()
                                == 1,
                "A batch with conditions cannot span tables");
    }

    @Override
    public CompletableFuture<Result> execute(Request request) {
        return execute(Collections.nCopies(members.size(), request.scope()), request);
    }

    /** With the bound values of each member apart, as the protocol's BATCH message has them. */
    public CompletableFuture<Result> execute(List<Scope> scopes, Request request) {
        List<Mutation> mutations = IntStream.range(0, members.size())
                .mapToObj(i -> members.get(i).bind(scopes.get(i)))
                .toList();
        long micros = WritePlan.micros(timestamp, request.scope());
        return mutations.isEmpty()
                ? CompletableFuture.completedFuture(Result.NOTHING)
                : writer.write(mutations, true, micros != Cell.NO_TIME ? micros : request.clientMicros(), request);
    }
}

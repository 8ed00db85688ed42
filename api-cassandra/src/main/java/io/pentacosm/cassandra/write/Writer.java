package io.pentacosm.cassandra.write;

import io.pentacosm.cassandra.error.CoreErrors;
import io.pentacosm.cassandra.error.SchemaChanged;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.storage.PartitionEdit;
import io.pentacosm.cassandra.storage.PartitionEdit.Remainder;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.cassandra.storage.WriteContext;
import io.pentacosm.cassandra.storage.WriteContext.Sweep;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.throughput.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Commits the mutations of one statement or batch together. */
public record Writer(Account account, WriteClock clock) {
    private record PartitionId(int container, List<Value> key) {}

    private record Outcome(Result result, List<Remainder> remainders) {}

    CompletableFuture<Result> write(List<Mutation> mutations, boolean batch, long clientMicros, Request request) {
        Verdict verdict = mutations.stream().anyMatch(Mutation::isConditional) ? new Verdict(mutations, batch) : null;
        if (verdict != null) {
            verdict.check();
        }
        Function<Sweep, CompletableFuture<Outcome>> attempt = sweep -> commit(
                mutations,
                request.meter(),
                writers -> apply(mutations, verdict, clientMicros, request, contextOf(request, sweep), writers));
        CompletableFuture<Outcome> whole = attempt.apply(Sweep.WHOLE);
        if (mutations.stream().noneMatch(Mutation::coversRange)) {
            return whole.thenApply(Outcome::result);
        }
        return whole.exceptionallyCompose(failure ->
                        needsSteps(failure) ? attempt.apply(Sweep.STEP) : CompletableFuture.failedFuture(failure))
                .thenCompose(outcome -> finish(outcome, request));
    }

    /** Whether a deletion failed, with nothing written, for want of memory or because its rows kept changing. */
    private static boolean needsSteps(Throwable failure) {
        return CoreException.unwrap(failure) instanceof CoreException core
                && switch (core.kind()) {
                    case TOO_LARGE, UNAVAILABLE, CONFLICT -> true;
                    default -> false;
                };
    }

    /** Chooses the lightest transaction that covers the mutations. */
    private CompletableFuture<Outcome> commit(
            List<Mutation> mutations, Meter meter, Function<Function<Container, ItemWriter>, Outcome> work) {
        Mutation first = mutations.get(0);
        StoredTable table = first.plan().table();
        boolean onePartition = first.partitions().size() == 1
                && mutations.stream()
                        .allMatch(other -> other.plan().table().container().id()
                                        == table.container().id()
                                && other.partitions().equals(first.partitions()));
        if (!onePartition) {
            return CompletableFuture.supplyAsync(
                    () -> account.transact(meter, transaction -> work.apply(transaction::on)), account.workers());
        }
        List<Value> partition = first.partitions().get(0);
        Slice row = first.slices().isEmpty() ? null : first.slices().get(0);
        if (mutations.size() == 1
                && first.slices().size() <= 1
                && (row == null
                        || row.isRow(table.table().columns().clustering().size()))) {
            return table.container()
                    .write(table.itemKey(partition, row), meter, writer -> work.apply(container -> writer));
        }
        return table.container()
                .writeInPartition(
                        table.mapping().partitionKey(partition), meter, writer -> work.apply(container -> writer));
    }

    private Outcome apply(
            List<Mutation> mutations,
            @Nullable Verdict verdict,
            long clientMicros,
            Request request,
            WriteContext context,
            Function<Container, ItemWriter> writers) {
        Map<PartitionId, PartitionEdit> edits = new LinkedHashMap<>();

        BiFunction<Mutation, List<Value>, PartitionEdit> editOf = (mutation, key) -> {
            StoredTable table = mutation.plan().table();
            return edits.computeIfAbsent(
                    new PartitionId(table.container().id(), key),
                    absent -> new PartitionEdit(table, writers.apply(table.container()), key, context));
        };
        if (verdict != null) {
            PartitionEdit partition = editOf.apply(mutations.get(0), verdict.partition());
            if (!verdict.holds(partition)) {
                return new Outcome(verdict.refused(partition), List.of());
            }
        }
        long micros = timeOf(mutations, clientMicros, editOf);
        for (Mutation mutation : mutations) {
            request.meter().checkDeadline();
            mutation.partitions()
                    .forEach(key -> mutation.apply(editOf.apply(mutation, key), key, micros, verdict != null));
        }
        List<Remainder> remainders = new ArrayList<>();
        edits.values().forEach(edit -> remainders.addAll(edit.flush()));
        // Asked once the rows are read, since any of them may hold cells of a column that the plan does not know.
        if (mutations.stream().anyMatch(mutation -> mutation.plan().table().isOutdated())) {
            throw new SchemaChanged();
        }
        return new Outcome(verdict == null ? Result.NOTHING : verdict.applied(), remainders);
    }

    private WriteContext contextOf(Request request, Sweep sweep) {
        long micros = request.clientMicros() != Cell.NO_TIME ? request.clientMicros() : clock.nextMicros();
        return new WriteContext(request.scope().nowMillis(), micros - 1, sweep);
    }

    /**
     * The time of the mutations that name none. It is chosen in each attempt, once the rows are read: a time chosen on
     * arrival would lose to a write that arrived later and committed first.
     */
    private long timeOf(
            List<Mutation> mutations, long clientMicros, BiFunction<Mutation, List<Value>, PartitionEdit> editOf) {
        boolean counter = mutations.get(0).plan().isCounter();
        if (!counter && mutations.stream().noneMatch(Mutation::isConditional)) {
            return clientMicros != Cell.NO_TIME ? clientMicros : clock.forPlainWrite(newestMicros(mutations, editOf));
        }
        // Counters are timed by the server alone, and so is a range, whose rows are not read.
        boolean byServer = counter || mutations.stream().anyMatch(Mutation::coversRange);
        return clock.forDependentWrite(newestMicros(mutations, editOf), byServer ? Cell.NO_TIME : clientMicros);
    }

    private static long newestMicros(
            List<Mutation> mutations, BiFunction<Mutation, List<Value>, PartitionEdit> editOf) {
        long newest = Cell.NO_TIME;
        for (Mutation mutation : mutations) {
            for (List<Value> key : mutation.partitions()) {
                newest = Math.max(newest, editOf.apply(mutation, key).newestMicros(mutation.slices()));
            }
        }
        return newest;
    }

    /** The deletion has been admitted and has begun, so neither throttling nor the request's deadline stops the rest of it. */
    private CompletableFuture<Result> finish(Outcome outcome, Request request) {
        if (outcome.remainders().isEmpty()) {
            return CompletableFuture.completedFuture(outcome.result());
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    Deque<Remainder> left = new ArrayDeque<>(outcome.remainders());
                    while (!left.isEmpty()) {
                        Meter meter = Meter.exempt();
                        left.addAll(sweep(left.remove(), meter, request));
                        request.meter().add(meter.charge());
                    }
                    return outcome.result();
                },
                account.workers());
    }

    private List<Remainder> sweep(Remainder rest, Meter meter, Request request) {
        try {
            return account.transact(meter, transaction -> {
                PartitionEdit edit = new PartitionEdit(
                        rest.table().current(),
                        transaction.on(rest.table().container()),
                        rest.partition(),
                        contextOf(request, Sweep.STEP));
                edit.sweep(rest.slice(), rest.micros(), rest.position());
                return edit.flush();
            });
        } catch (CoreException failure) {
            // TRUNCATE has taken the rest. To fail would run the statement again, whose other writes are committed.
            if (CoreErrors.isContainerGone(failure)) {
                return List.of();
            }
            throw failure;
        }
    }
}

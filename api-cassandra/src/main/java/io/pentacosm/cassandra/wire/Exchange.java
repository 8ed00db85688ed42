package io.pentacosm.cassandra.wire;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.request.Batch;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Prepare;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.pentacosm.cassandra.engine.Compiled;
import io.pentacosm.cassandra.engine.CqlEngine;
import io.pentacosm.cassandra.engine.CqlEngine.Ready;
import io.pentacosm.cassandra.error.CoreErrors;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.error.SchemaChanged;
import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.throughput.Meter;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One QUERY, PREPARE, EXECUTE or BATCH, from its arrival to its reply. */
final class Exchange {
    /** Checking and converting the values of a larger request would hold up the event loop. */
    private static final int MAX_INLINE_BYTES = 16 << 10;

    /** What a connection has settled by the time a request arrives. */
    record Session(Access access, @Nullable String keyspace, InetSocketAddress localAddress) {}

    private final CqlEngine engine;
    private final Session session;
    private final Meter meter;
    private String operation = "query";
    private boolean writing;

    Exchange(CqlEngine engine, Session session) {
        this.engine = engine;
        this.session = session;
        this.meter = engine.meter();
    }

    String operation() {
        return operation;
    }

    double charge() {
        return meter.charge();
    }

    /** The future never fails: a failure becomes its reply. */
    CompletableFuture<Message> run(Frame frame) {
        try {
            CompletableFuture<Message> reply = frame.size <= MAX_INLINE_BYTES
                    ? dispatch(frame.message)
                    : engine.offload(() -> dispatch(frame.message));
            return reply.exceptionallyCompose(failure -> recover(frame.message, failure, true))
                    .exceptionally(failure -> CoreErrors.toReply(failure, writing));
        } catch (RuntimeException failure) {
            return CompletableFuture.completedFuture(CoreErrors.toReply(failure, writing));
        }
    }

    /** Starts a request again if it raced with ALTER, or once if with TRUNCATE, which replaces a table's container. */
    private CompletableFuture<Message> recover(Message message, Throwable failure, boolean mayBeTruncated) {
        boolean altered = CoreException.unwrap(failure) instanceof SchemaChanged;
        if (!altered && !(mayBeTruncated && CoreErrors.isContainerGone(failure))) {
            return CompletableFuture.failedFuture(failure);
        }
        meter.checkDeadline();
        return engine.offload(() -> dispatch(message))
                .exceptionallyCompose(next -> recover(message, next, mayBeTruncated && altered));
    }

    private CompletableFuture<Message> dispatch(Message message) {
        if (message instanceof Execute execute) {
            return engine.ofId(execute.queryId).thenCompose(ready -> execute(ready, execute.options));
        }
        if (message instanceof Query query) {
            return engine.ofText(query.query, session.keyspace()).thenCompose(ready -> execute(ready, query.options));
        }
        if (message instanceof Prepare prepare) {
            operation = "prepare";
            return engine.ofText(prepare.cqlQuery, session.keyspace())
                    .thenApply(ready -> Replies.prepared(
                            engine.prepare(ready, prepare.cqlQuery, session.keyspace()), ready.compiled()));
        }
        return batch((Batch) message);
    }

    private CompletableFuture<Message> execute(Ready ready, QueryOptions options) {
        operation = ready.statement().operation();
        admit(ready.statement().writes(), ready.statement().touchesRows() ? options.consistency : ConsistencyLevel.ONE);
        Compiled compiled = ready.compiled();
        List<Value> bound = options.namedValues.isEmpty()
                ? compiled.bind(values(options.positionalValues))
                : compiled.bind(Maps.transformValues(options.namedValues, Exchange::value));
        Request request = request(
                Scope.of(bound, engine.nowMillis(), meter),
                options.pageSize,
                value(options.pagingState),
                options.defaultTimestamp);
        Supplier<CompletableFuture<Message>> run =
                () -> compiled.plan().execute(request).thenApply(Replies::of);
        return ready.statement().isQuick() ? run.get() : engine.offload(run);
    }

    private CompletableFuture<Message> batch(Batch batch) {
        operation = "batch";
        admit(true, batch.consistency);
        Statement.Batch.Kind[] kinds = Statement.Batch.Kind.values();
        if (batch.type < 0 || batch.type >= kinds.length) {
            throw CqlException.protocol("Unknown type of batch: " + batch.type);
        }
        // One at a time, so that a long batch cannot fill the workers' queue.
        List<Ready> members = new ArrayList<>();
        CompletableFuture<?> found = CompletableFuture.completedFuture(members);
        for (Object member : batch.queriesOrIds) {
            found = found.thenCompose(earlier -> member instanceof String text
                            ? engine.ofText(text, session.keyspace())
                            : engine.ofId((byte[]) member))
                    .thenAccept(members::add);
        }
        Supplier<CompletableFuture<Message>> run = () -> {
            long now = engine.nowMillis();
            List<Scope> scopes = IntStream.range(0, members.size())
                    .mapToObj(i -> Scope.of(members.get(i).compiled().bind(values(batch.values.get(i))), now, meter))
                    .toList();
            Request request = request(Scope.of(List.of(), now, meter), 0, Value.NULL, batch.defaultTimestamp);
            return engine.batch(kinds[batch.type], members)
                    .execute(scopes, request)
                    .thenApply(Replies::of);
        };
        return found.thenCompose(all ->
                members.stream().allMatch(member -> member.statement().isQuick()) ? run.get() : engine.offload(run));
    }

    /** Every level is served as the strongest; only those that make no sense are refused. */
    private void admit(boolean writes, int consistency) {
        writing = writes;
        if (writes && session.access() == Access.READ_ONLY) {
            throw CqlException.unauthorized("This key is read-only");
        }
        if (consistency > ConsistencyLevel.LOCAL_ONE) {
            throw CqlException.protocol("Unknown consistency level " + consistency);
        }
        boolean serial = consistency == ConsistencyLevel.SERIAL || consistency == ConsistencyLevel.LOCAL_SERIAL;
        require(writes || consistency != ConsistencyLevel.ANY, "The consistency level ANY is only for writes");
        require(!writes || !serial, "A serial consistency level is only for reads, or as a write's serial level");
    }

    private Request request(Scope scope, int pageSize, Value pagingState, long clientMicros) {
        long micros = clientMicros != QueryOptions.NO_DEFAULT_TIMESTAMP ? clientMicros : Cell.NO_TIME;
        return new Request(
                scope, pageSize, pagingState.isPresent() ? pagingState : Value.NULL, micros, session.localAddress());
    }

    private static List<Value> values(List<ByteBuffer> buffers) {
        return Lists.transform(buffers, Exchange::value);
    }

    @SuppressWarnings("ReferenceEquality") // The library marks an unset value by this one empty buffer.
    private static Value value(@Nullable ByteBuffer buffer) {
        if (buffer == null) {
            return Value.NULL;
        }
        return buffer == ProtocolConstants.UNSET_VALUE
                ? Value.UNSET
                : Value.read(buffer.duplicate(), buffer.remaining());
    }
}

package io.pentacosm.cassandra.storage;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.primitives.Longs;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.Tokens;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.FeedPage;
import io.pentacosm.core.feed.FeedScope;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the changes of several scopes. Each page starts at the next scope, so that a busy one cannot starve the others. */
final class FeedCursor implements RowCursor {
    private static final int MAX_BATCH = 500;

    private final PartitionReader reader;
    private final List<FeedScope> scopes;
    private final Request request;
    private final long[] positions;
    private final int first;
    private final Deque<Change> batch = new ArrayDeque<>();
    private int finished;
    private long batchEnd;

    FeedCursor(PartitionReader reader, List<FeedScope> scopes, Value position, Request request) {
        this.reader = reader;
        this.scopes = scopes;
        this.request = request;
        List<Value> parts = Tokens.split(position, 3);
        require(
                Tokens.count(parts.get(0)) == reader.table().container().id()
                        && parts.get(2).length() == Long.BYTES * scopes.size(),
                "The paging state belongs to another query, or the table has been truncated since");
        first = Tokens.count(parts.get(1));
        positions = new long[scopes.size()];
        parts.get(2).buffer().asLongBuffer().get(positions);
    }

    static Value startingAt(StoredTable table, List<Long> positions) {
        return encode(table, 0, Longs.toArray(positions));
    }

    private static Value encode(StoredTable table, int first, long[] positions) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * positions.length);
        bytes.asLongBuffer().put(positions);
        return Parts.write(List.of(Value.ofInt(table.container().id()), Value.ofInt(first), Value.of(bytes.array())));
    }

    @Override
    public @Nullable Row next() {
        while (finished < scopes.size()) {
            int scope = Math.floorMod(first + finished, scopes.size());
            if (batch.isEmpty()) {
                int size = request.pageSize() > 0 ? Math.min(MAX_BATCH, request.pageSize()) : MAX_BATCH;
                FeedPage page = reader.table()
                        .container()
                        .changes()
                        .latest(scopes.get(scope), positions[scope], size, request.meter());
                batch.addAll(page.changes());
                batchEnd = page.position();
            }
            Change change = batch.poll();
            positions[scope] = change == null || batch.isEmpty() ? batchEnd : change.sequence();
            if (change == null) {
                finished++;
                continue;
            }
            Row row =
                    reader.row(change.item(), reader.statics(change.item().key().partition()));
            if (reader.inSlices(row)) {
                return row;
            }
        }
        return null;
    }

    @Override
    public Value position() {
        return encode(reader.table(), Math.floorMod(first + 1, Math.max(1, scopes.size())), positions);
    }
}

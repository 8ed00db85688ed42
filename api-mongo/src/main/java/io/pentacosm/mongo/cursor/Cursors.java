package io.pentacosm.mongo.cursor;

import static io.pentacosm.mongo.error.ErrorCode.CURSOR_NOT_FOUND;
import static io.pentacosm.mongo.error.ErrorCode.EXCEEDED_MEMORY_LIMIT;
import static io.pentacosm.mongo.error.ErrorCode.UNAUTHORIZED;
import static io.pentacosm.mongo.value.Values.doc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.request.GenericArguments;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;

/** The open cursors of all connections, since a driver may continue a cursor on any of its own. */
public final class Cursors {
    public static final int DEFAULT_FIRST_BATCH = 101;

    private static final int MAX_OPEN = 10_000;
    private static final Duration IDLE_TIME = Duration.ofMinutes(10);
    /** For {@code noCursorTimeout}: in MongoDB such a cursor still ends with its session. */
    private static final Duration LONG_IDLE_TIME = Duration.ofMinutes(30);

    private final Map<Long, Cursor> open = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();

    public static BsonDocument reply(long id, String namespace, String batchName, BsonArray batch) {
        return doc("cursor", doc(batchName, batch, "id", id, "ns", namespace));
    }

    /** The size of the first batch, from a command's <code>cursor: {batchSize: n}</code>. */
    public static long firstBatchSize(Arguments command, long fallback) {
        return command.nested("cursor").allowOnly("batchSize").count("batchSize", fallback);
    }

    /** The reply with the first batch. The stream is kept if there is more, and closed otherwise. */
    public BsonDocument open(Request request, Namespace namespace, DocumentStream rows, long batchSize) {
        Cursor cursor = new Cursor(request, namespace.toString(), rows);
        long id = 0;
        try {
            BsonArray batch = cursor.batch(batchSize);
            if (!cursor.isExhausted() && !request.arguments().bool("singleBatch", false)) {
                id = register(cursor);
            }
            return reply(id, cursor.namespace(), "firstBatch", batch);
        } finally {
            if (id == 0) {
                rows.close();
            } else {
                cursor.release();
            }
        }
    }

    private long register(Cursor cursor) {
        if (open.size() >= MAX_OPEN) {
            throw EXCEEDED_MEMORY_LIMIT.error("Too many open cursors: the most is " + MAX_OPEN
                    + ". Close the cursors that are no longer needed.");
        }
        long id = random.nextLong(1, Long.MAX_VALUE);
        open.put(id, cursor);
        return id;
    }

    public BsonDocument nextBatch(Request request, long id, String namespace, long batchSize) {
        Cursor cursor = hold(request, id, namespace);
        boolean keep = false;
        try {
            Request origin = cursor.origin();
            origin.timeLimit().restart(GenericArguments.maxTimeMillis(origin.arguments()));
            origin.data().meter().restart();
            BsonArray batch = cursor.batch(batchSize);
            request.data().meter().add(origin.data().meter().charge());
            keep = !cursor.isExhausted();
            return reply(keep ? id : 0, namespace, "nextBatch", batch);
        } finally {
            if (!keep) {
                kill(id);
            }
            cursor.release();
        }
    }

    private Cursor hold(Request request, long id, String namespace) {
        Cursor cursor = open.get(id);
        if (cursor == null) {
            throw CURSOR_NOT_FOUND.error("cursor id " + id + " not found");
        }
        if (!cursor.namespace().equals(namespace)) {
            throw UNAUTHORIZED.error("Requested getMore on namespace '" + namespace
                    + "', but cursor belongs to a different namespace " + cursor.namespace());
        }
        if (!Objects.equals(cursor.origin().sessionId(), request.sessionId())) {
            throw MongoError.at(50738, "Cannot run getMore on cursor " + id + ", which was created in another session");
        }
        if (!cursor.tryHold()) {
            throw MongoError.at(143, "cursor id " + id + " is already in use");
        }
        return cursor;
    }

    /** False if there is no such cursor. */
    @CanIgnoreReturnValue
    public boolean kill(long id) {
        Cursor cursor = open.remove(id);
        if (cursor != null) {
            cursor.kill();
        }
        return cursor != null;
    }

    /** Ends the cursors whose first request passes the test. */
    public void killIf(Predicate<Request> origin) {
        killWhere(cursor -> origin.test(cursor.origin()));
    }

    public void killIdle() {
        killWhere(cursor -> cursor.isIdleFor(
                cursor.origin().arguments().bool("noCursorTimeout", false) ? LONG_IDLE_TIME : IDLE_TIME));
    }

    private void killWhere(Predicate<Cursor> test) {
        open.forEach((id, cursor) -> {
            if (test.test(cursor)) {
                kill(id);
            }
        });
    }

    public int count() {
        return open.size();
    }
}

package io.pentacosm.mongo.cursor;

import static io.pentacosm.mongo.error.ErrorCode.BSON_OBJECT_TOO_LARGE;
import static io.pentacosm.mongo.error.ErrorCode.EXCEEDED_MEMORY_LIMIT;
import static io.pentacosm.mongo.error.ErrorCode.QUERY_PLAN_KILLED;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.Container;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.LiveStream;
import io.pentacosm.mongo.execution.MemoryLease;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Values;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The rest of a result, between batches. One request at a time holds it. */
final class Cursor {
    /** What an array spends on each element: its type and its position as a name. */
    private static final int ELEMENT_OVERHEAD_BYTES = 9;

    /** A guess at what a paused stream holds. */
    private static final long STREAM_BYTES = 8 * 1024;

    private final Request origin;
    private final String namespace;
    private final DocumentStream rows;
    private final int containerId;
    private final MemoryLease memory = MemoryLease.forCursor();
    private final AtomicBoolean held = new AtomicBoolean(true);
    private volatile long releasedNanos = System.nanoTime();
    private volatile boolean killed;
    private @Nullable BsonDocument next;
    private long sent;
    private boolean exhausted;

    /** A new cursor is held by the request that made it. */
    Cursor(Request origin, String namespace, DocumentStream rows) {
        this.origin = origin;
        this.namespace = namespace;
        this.rows = rows;
        this.containerId = containerId();
    }

    /** Zero if the namespace has no container. */
    private int containerId() {
        Container container = origin.namespaces()
                .account()
                .findContainer(origin.database(), namespace.substring(namespace.indexOf('.') + 1));
        return container == null ? 0 : container.id();
    }

    /** A change stream reports a drop or a rename as an event instead. */
    void checkSourceStands() {
        if (containerId != 0
                && containerId != containerId()
                && !(rows instanceof LiveStream live && live.resumeToken() != null)) {
            throw QUERY_PLAN_KILLED.error("The collection " + namespace + " was dropped or renamed");
        }
    }

    Request origin() {
        return origin;
    }

    String namespace() {
        return namespace;
    }

    boolean isExhausted() {
        return exhausted;
    }

    /** The stream, if a client that finds it empty wants to wait for more. */
    @Nullable
    LiveStream awaited() {
        return rows instanceof LiveStream live
                        && (!origin.name().equals("find") || origin.arguments().bool("awaitData", false))
                ? live
                : null;
    }

    /** Where a change stream resumes after this batch. The stream itself is further on if a document did not fit. */
    @Nullable
    BsonValue resumeTokenAfter(BsonArray batch) {
        BsonDocument token = rows instanceof LiveStream live ? live.resumeToken() : null;
        return token != null && next != null
                ? Iterables.getLast(batch).asDocument().get(Values.ID)
                : token;
    }

    /** Up to so many documents, but no more than fit a reply.  */
    BsonArray batch(long size) {
        BsonArray batch = new BsonArray();
        long bytes = 0;
        while (batch.size() < size) {
            BsonDocument document = peek();
            bytes += document == null ? 0 : Values.size(document) + ELEMENT_OVERHEAD_BYTES;
            if (document == null || (bytes > Values.MAX_BYTES && !batch.isEmpty())) {
                break;
            }
            batch.add(document);
            next = null;
        }
        sent += batch.size();
        if (!batch.isEmpty() && looksAhead()) {
            peek();
        }
        return batch;
    }

    /** As in MongoDB, a {@code find} that fills its batch stays open unless it has reached its limit. */
    private boolean looksAhead() {
        return !(rows instanceof LiveStream)
                && (!origin.name().equals("find") || sent == origin.arguments().count("limit", 0));
    }

    @CanIgnoreReturnValue
    private @Nullable BsonDocument peek() {
        if (next == null && !exhausted) {
            next = pull();
        }
        return next;
    }

    private @Nullable BsonDocument pull() {
        origin.timeLimit().check();
        Row row = rows.next();
        exhausted = row == null && (!(rows instanceof LiveStream live) || live.hasEnded());
        BsonDocument document = row == null ? null : Documents.raw(row.document());
        if (document != null && Values.size(document) > Values.MAX_INTERNAL_BYTES) {
            throw BSON_OBJECT_TOO_LARGE.error(
                    "A result has " + Values.size(document) + " bytes, and the most is " + Values.MAX_BYTES);
        }
        return document;
    }

    /** Readies the cursor to wait for its next request. Refuses if there is no memory to keep it in. */
    void pause() {
        rows.pause();
        if (!memory.resize(STREAM_BYTES + Values.size(origin.body()) + (next == null ? 0 : Values.size(next)))) {
            throw EXCEEDED_MEMORY_LIMIT.error(
                    "The open cursors take too much memory. Close those that are no longer needed.");
        }
    }

    void close() {
        memory.close();
        rows.close();
    }

    boolean tryHold() {
        return held.compareAndSet(false, true);
    }

    void release() {
        releasedNanos = System.nanoTime();
        held.set(false);
        closeIfKilled();
    }

    /** Closes the stream now or, if a request holds the cursor, interrupts it and closes the stream when it lets go. */
    void kill() {
        killed = true;
        origin.timeLimit().kill();
        closeIfKilled();
    }

    private void closeIfKilled() {
        if (killed && tryHold()) {
            close();
        }
    }

    boolean isIdleFor(Duration time) {
        return !held.get() && System.nanoTime() - releasedNanos > time.toNanos();
    }
}

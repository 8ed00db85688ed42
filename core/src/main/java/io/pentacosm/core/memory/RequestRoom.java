package io.pentacosm.core.memory;

import com.google.errorprone.annotations.CheckReturnValue;
import io.pentacosm.core.error.CoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Bounds the bytes of large requests that all connections hold at once. A request takes a place once its length is
 * known and before it is read, and gives it up with its answer. One that is larger than the room has it to itself.
 */
public final class RequestRoom {
    /** A request is held several times over: as it arrived, as a tree and as stored bytes. */
    public static final RequestRoom SHARED = new RequestRoom(Heap.BYTES / 16);

    /** A request up to this size needs no place, so large ones never hold it up. */
    public static final int SMALL_BYTES = 32 << 10;

    /** How long a transport gives a request to arrive, once it has its place. */
    public static final long ARRIVAL_MILLIS = 60_000;

    /** A connection that waits has read ahead by up to a megabyte. */
    static final int MAX_WAITING = 64;

    private final long capacity;
    private final Deque<Place> waiting = new ArrayDeque<>();
    private long taken;

    RequestRoom(long capacity) {
        this.capacity = capacity;
    }

    /** A place, now or in its turn. Throws {@code UNAVAILABLE} if too many wait already. */
    @CheckReturnValue
    public Place ask(long bytes) {
        Place place = new Place(Math.min(bytes, capacity));
        synchronized (this) {
            if (waiting.size() >= MAX_WAITING) {
                throw new CoreException(
                        CoreException.Kind.UNAVAILABLE, "The server is busy with other large requests. Try again.");
            }
            waiting.add(place);
        }
        admit();
        return place;
    }

    private void admit() {
        List<Place> admitted = new ArrayList<>(1);
        synchronized (this) {
            while (!waiting.isEmpty() && taken + waiting.getFirst().bytes <= capacity) {
                Place next = waiting.removeFirst();
                taken += next.bytes;
                next.held = true;
                admitted.add(next);
            }
        }
        admitted.forEach(place -> place.ready.complete(place));
    }

    /** One request's share, or its turn in the queue. It may be closed at any time, and more than once. */
    public final class Place implements AutoCloseable {
        private final long bytes;
        private final CompletableFuture<Place> ready = new CompletableFuture<>();
        private boolean held;

        private Place(long bytes) {
            this.bytes = bytes;
        }

        /** Completes, on any thread, when the request may be read. */
        public CompletableFuture<Place> ready() {
            return ready;
        }

        @Override
        public void close() {
            synchronized (RequestRoom.this) {
                waiting.remove(this);
                taken -= held ? bytes : 0;
                held = false;
            }
            admit();
        }
    }
}

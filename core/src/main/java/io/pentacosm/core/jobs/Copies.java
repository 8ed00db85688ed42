package io.pentacosm.core.jobs;

import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.feed.FeedWaiters;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.plan.ReadContext;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.write.Attempts;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Copies containers while they are in use. A copy ends once it has passed every item and caught up with the changes. */
public final class Copies {
    private static final String KIND = "copy";

    private record Copy(int targetId) {}

    private final Engine engine;
    private final Attempts attempts;
    private final FeedWaiters waiters;
    private final Background background;

    Copies(Engine engine, Attempts attempts, FeedWaiters waiters, Background background) {
        this.engine = engine;
        this.attempts = attempts;
        this.waiters = waiters;
        this.background = background;
    }

    /** A copy that failed goes on from where it stopped, and one that is done takes in the changes made since. */
    public void start(int sourceId, int targetId) {
        CopyState earlier = state(targetId);
        setRunning(sourceId, targetId);
        takeFields(sourceId, targetId);
        if (earlier != null) {
            // A step under way may be about to end the copy without the latest changes. One step here makes it
            // conflict, or finds that it has committed.
            boolean unused = step(targetId, new Batches(engine, attempts));
            setRunning(sourceId, targetId);
        }
        if (!engine.peers().leads()) {
            requests().update(Integer.toString(targetId), request -> new BsonDocument());
        }
        resume(targetId);
    }

    /** Fields are typed at first sight, and the copy sees the items in another order than the source did. */
    private void takeFields(int sourceId, int targetId) {
        ContainerDefinition source = engine.layout(sourceId).definition();
        engine.definitions()
                .update(
                        targetId,
                        target -> target.settings().schema() == null ? target.withFields(source.fields()) : target);
    }

    private void setRunning(int sourceId, int targetId) {
        resources(targetId).update(KIND, stored -> {
            CopyState old = stored == null ? null : CopyState.decode(stored);
            if (sourceId == targetId || (old == null ? count(targetId) > 0 : old.sourceId() != sourceId)) {
                throw CoreException.invalid("A container can be copied only into an empty one.");
            }
            if (old != null) {
                return CopyState.running(sourceId, old.scanned(), old.feed()).encode();
            }
            ChangeFeed feed = new ChangeFeed(engine, sourceId, waiters);
            return CopyState.running(
                            sourceId,
                            new byte[0],
                            IntStream.range(0, feed.shardCount())
                                    .mapToObj(feed::now)
                                    .toList())
                    .encode();
        });
    }

    /** Takes up the copies that were started on servers without the lease. */
    void takeRequests() {
        background.start(KIND, () -> {
            for (String targetId : requests().all().keySet()) {
                requests().update(targetId, request -> null);
                resume(Integer.parseInt(targetId));
            }
            return false;
        });
    }

    private Resources requests() {
        return new Resources(engine.store(), 0, KIND);
    }

    public @Nullable CopyProgress progress(int targetId) {
        CopyState state = state(targetId);
        if (state == null) {
            return null;
        }
        long copied = count(targetId);
        return new CopyProgress(
                state.sourceId(),
                copied,
                engine.catalog().container(state.sourceId()) == null ? copied : count(state.sourceId()),
                state.done(),
                state.failure());
    }

    void resume(int targetId) {
        Batches batches = new Batches(engine, attempts);
        background.start(new Copy(targetId), () -> step(targetId, batches));
    }

    private boolean step(int targetId, Batches batches) {
        CopyState state = state(targetId);
        if (state == null || !state.isRunning()) {
            return false;
        }
        try {
            ChangeFeed feed = new ChangeFeed(engine, state.sourceId(), waiters);
            return batches.step((unit, size) -> {
                // The state commits with its batch, so a server that stalls past its lease cannot undo later work.
                byte[] key = resources(targetId).key(KIND);
                if (Arrays.equals(unit.buffer().getGuarded(CatalogKeys.SHARD, key), Documents.bytes(state.encode()))) {
                    CopyState next = new CopyStep(engine, state, feed, unit.on(targetId)).advance(size);
                    unit.buffer().put(CatalogKeys.SHARD, key, Documents.bytes(next.encode()));
                }
                return true;
            });
        } catch (CoreException failure) {
            if (!Batches.isFinal(failure)) {
                throw failure;
            }
            BsonDocument failed = state.withFailure(failure.getMessage()).encode();
            resources(targetId).update(KIND, stored -> state.encode().equals(stored) ? failed : stored);
            return true;
        }
    }

    private @Nullable CopyState state(int targetId) {
        BsonDocument stored = resources(targetId).get(KIND);
        return stored == null ? null : CopyState.decode(stored);
    }

    private long count(int containerId) {
        return ReadContext.plain(engine, engine.layout(containerId), engine.store(), Meter.exempt())
                .total()
                .count();
    }

    private Resources resources(int targetId) {
        return new Resources(engine.store(), targetId, KIND);
    }
}

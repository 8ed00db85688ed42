package io.pentacosm.mongo.changes;

import static io.pentacosm.mongo.error.ErrorCode.CHANGE_STREAM_FATAL_ERROR;
import static io.pentacosm.mongo.error.ErrorCode.CHANGE_STREAM_HISTORY_LOST;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.changes.ResumeToken.Phase;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.LiveStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.execution.TimeLimit;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Timestamps;
import io.pentacosm.mongo.value.Values;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The events of one collection, one database or the whole account. The feeds of their shards are merged by time. */
public final class ChangeStream implements LiveStream {
    public static final Set<String> ALLOWED_STAGES =
            Set.of("$match", "$project", "$addFields", "$set", "$unset", "$replaceRoot", "$replaceWith", "$redact");

    private final Account account;
    private final DataAccess data;
    private final WatchOptions options;
    private final Events events;
    private final UnaryOperator<DocumentStream> stages;
    private final TimeLimit timeLimit;
    private final Map<Integer, Feed> feeds = new LinkedHashMap<>();
    private final Deque<BsonDocument> notices = new ArrayDeque<>();
    private final Runnable stopRescuing;
    private long ticks;
    private int highestId;
    private long catalogVersion = -1;
    private long readAtVersion;
    private Phase phase = Phase.OPEN;
    private volatile CompletableFuture<Boolean> waiting = completedFuture(true);

    /** The collection is null to watch more than one. The stages are those that follow {@code $changeStream}. */
    public ChangeStream(
            BsonValue operand,
            String database,
            @Nullable String collection,
            DataAccess data,
            UnaryOperator<DocumentStream> stages,
            TimeLimit timeLimit) {
        this.account = data.namespaces().account();
        this.data = data;
        this.options = WatchOptions.parse(operand, database, collection);
        this.events = new Events(options, data);
        this.stages = stages;
        this.timeLimit = timeLimit;
        ResumeToken token = options.resumeToken();
        if (token == null) {
            start();
        } else {
            resume(token);
        }
        stopRescuing = account.beforeEachDrop(this::rescue);
    }

    /** A container's history goes with it, so what has not been read yet is read now, on the thread that drops it. */
    private synchronized void rescue(Container container) {
        try {
            discoverNew();
        } catch (CoreException droppedMeanwhile) {
            // The stream's own reader looks again, and is the one to hear of a failure.
            catalogVersion = -1;
        }
        Feed feed = feeds.get(container.id());
        if (feed != null) {
            feed.rescue(container, nowTicks());
        }
    }

    private long nowTicks() {
        return Timestamps.ticksOf(account.settings().clock().instant());
    }

    private void start() {
        Instant startTime = options.startTime();
        ticks = Timestamps.ticksOf(
                startTime != null ? startTime : account.settings().clock().instant());
        highestId = Integer.MAX_VALUE;
        discover((changes, shard) -> startTime == null ? changes.now(shard) : changes.positionAt(shard, startTime));
    }

    private void resume(ResumeToken token) {
        ticks = token.ticks();
        highestId = token.highestId();
        phase = token.phase() == Phase.INVALIDATING ? Phase.INVALIDATING : Phase.OPEN;
        token.places().stream()
                .filter(place -> options.covers(place.namespace()))
                .forEach(place -> feeds.put(place.containerId(), new Feed(place)));
        if (options.collection() == null && phase == Phase.OPEN) {
            // The token may come from a narrower stream.
            discover((changes, shard) ->
                    changes.positionAt(shard, Timestamps.instantOf(Timestamps.ofTicks(token.ticks()))));
        } else if (feeds.isEmpty() && !token.places().isEmpty()) {
            throw CHANGE_STREAM_FATAL_ERROR
                    .error("The resume token belongs to another collection")
                    .labelled("NonResumableChangeStreamError");
        }
    }

    /** Starts to watch what is in scope and not yet watched. {@code position} places a container that is not new. */
    private void discover(BiFunction<ChangeFeed, Integer, Long> position) {
        catalogVersion = account.catalogVersion();
        int highest = 0;
        for (DatabaseDefinition database : account.databaseDefinitions()) {
            Database handle = account.findDatabase(database.id());
            for (ContainerDefinition definition :
                    handle == null ? List.<ContainerDefinition>of() : handle.containerDefinitions()) {
                highest = Math.max(highest, definition.id());
                Namespace namespace = new Namespace(database.name(), definition.name());
                Container container = options.covers(namespace) && !feeds.containsKey(definition.id())
                        ? account.findContainer(definition.id())
                        : null;
                if (container != null) {
                    List<Long> positions = IntStream.range(0, definition.shardCount())
                            .mapToObj(shard ->
                                    definition.id() > highestId ? 0 : position.apply(container.changes(), shard))
                            .toList();
                    feeds.put(
                            definition.id(),
                            new Feed(new ResumeToken.Place(definition.id(), database.id(), namespace, positions)));
                }
            }
        }
        highestId = highest;
    }

    @Override
    public @Nullable Row next() {
        for (BsonDocument event = nextEvent(); event != null; event = nextEvent()) {
            timeLimit.check();
            BsonDocument token = resumeToken();
            BsonDocument stamped = doc(Values.ID, token);
            stamped.putAll(event);
            try (DocumentStream shaped = stages.apply(DocumentStream.of(List.of(stamped)))) {
                Row row = shaped.next();
                if (row != null && !token.equals(row.document().get(Values.ID))) {
                    throw CHANGE_STREAM_FATAL_ERROR
                            .error("The pipeline modified the _id of an event, which is its resume token")
                            .labelled("NonResumableChangeStreamError");
                }
                if (row != null) {
                    return row;
                }
            }
        }
        return null;
    }

    private synchronized @Nullable BsonDocument nextEvent() {
        BsonDocument event = notices.poll();
        if (event == null && phase == Phase.INVALIDATING) {
            phase = Phase.INVALIDATED;
            return Events.notice("invalidate", ticks);
        }
        if (event != null || phase == Phase.INVALIDATED) {
            return event;
        }
        event = earliestChange();
        event = event != null ? event : refill();
        return event != null ? event : earliestChange();
    }

    /** Null if there is none, if a shard that has more to read might hold an earlier one, or if a drop came first. */
    private @Nullable BsonDocument earliestChange() {
        Feed earliestFeed = null;
        Feed.Shard earliest = null;
        long earliestTicks = Long.MAX_VALUE;
        for (Feed feed : feeds.values()) {
            for (Feed.Shard shard : feed.shards()) {
                Change head = shard.peek();
                if (head == null && shard.isBehind()) {
                    return null;
                }
                if (head != null && head.ticks() < earliestTicks) {
                    earliestFeed = feed;
                    earliest = shard;
                    earliestTicks = head.ticks();
                }
            }
        }
        if (earliestFeed == null || earliest == null) {
            return null;
        }
        for (Feed feed : feeds.values()) {
            if (feed.endTicks() < earliestTicks && feed.isDrained()) {
                return null;
            }
        }
        ticks = Math.max(ticks, earliestTicks);
        return events.of(earliestFeed.namespace(), earliestFeed.collection(), earliest.take());
    }

    /** Reads on in every feed. Returns the event of a collection that has been dropped or renamed, once its changes are sent. */
    private @Nullable BsonDocument refill() {
        readAtVersion = account.catalogVersion();
        discoverNew();
        Feed first = null;
        Namespace renamed = null;
        for (Feed feed : feeds.values()) {
            Namespace current = feed.fill(account, data.meter());
            boolean ended = !feed.namespace().equals(current);
            feed.noteEnd(ended, nowTicks());
            if (ended && feed.isDrained() && (first == null || feed.endTicks() < first.endTicks())) {
                first = feed;
                renamed = current;
            }
        }
        if (first == null) {
            return null;
        }
        long endTicks = first.endTicks();
        return feeds.values().stream().anyMatch(feed -> feed.hasChangeBefore(endTicks)) ? null : retire(first, renamed);
    }

    private void discoverNew() {
        if (phase == Phase.OPEN
                && account.catalogVersion() != catalogVersion
                && (options.collection() == null || feeds.isEmpty())) {
            discover((changes, shard) -> changes.now(shard));
        }
    }

    private BsonDocument retire(Feed feed, @Nullable Namespace renamed) {
        if (renamed == null && feed.hasLostChanges()) {
            throw CHANGE_STREAM_HISTORY_LOST
                    .error(feed.namespace() + " was dropped while this stream was too far behind")
                    .labelled("NonResumableChangeStreamError");
        }
        ResumeToken.Place place = feed.place();
        ticks = Math.max(ticks, feed.endTicks());
        if (renamed != null && options.covers(renamed)) {
            feed.rename(renamed);
        } else {
            feeds.remove(place.containerId());
        }
        boolean databaseGone = renamed == null
                && account.findDatabase(place.databaseId()) == null
                && feeds.values().stream().noneMatch(other -> other.place().databaseId() == place.databaseId());
        if (databaseGone && options.collection() == null) {
            notices.add(Events.notice("dropDatabase", ticks)
                    .append("ns", doc("db", place.namespace().database())));
        }
        if (options.collection() != null || (databaseGone && options.database() != null)) {
            phase = Phase.INVALIDATING;
        }
        BsonDocument event = Events.notice(renamed == null ? "drop" : "rename", ticks)
                .append("ns", Events.describe(place.namespace()));
        return renamed == null ? event : event.append("to", Events.describe(renamed));
    }

    @Override
    public synchronized CompletableFuture<Boolean> whenMore() {
        CompletableFuture<Boolean> woken = new CompletableFuture<>();
        Runnable stopListening = account.listen(new CatalogListener() {
            @Override
            public void containerChanged(
                    DatabaseDefinition database,
                    @Nullable ContainerDefinition before,
                    @Nullable ContainerDefinition after) {
                woken.complete(true);
            }
        });
        List<CompletableFuture<Boolean>> shards =
                feeds.values().stream().flatMap(feed -> feed.whenMore(account)).toList();
        for (CompletableFuture<Boolean> shard : shards) {
            CompletableFuture<?> unused = shard.thenAccept(woken::complete);
        }
        CompletableFuture<?> unused = woken.whenComplete((result, failure) -> {
            stopListening.run();
            shards.forEach(shard -> shard.complete(false));
        });
        if (account.catalogVersion() != readAtVersion) {
            woken.complete(true);
        }
        waiting = woken;
        return woken;
    }

    @Override
    public boolean hasEnded() {
        return phase == Phase.INVALIDATED;
    }

    @Override
    public synchronized BsonDocument resumeToken() {
        return new ResumeToken(
                        ticks,
                        highestId,
                        phase,
                        feeds.values().stream().map(Feed::place).toList())
                .toDocument();
    }

    @Override
    public void close() {
        stopRescuing.run();
        waiting.complete(false);
    }
}

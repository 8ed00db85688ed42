package io.pentacosm.nosql.item;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.pentacosm.core.Container;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.ChangeFeed;
import io.pentacosm.core.feed.FeedPage;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.feed.Operation;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.mapping.ItemView;
import io.pentacosm.nosql.mapping.PartitionKeys;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Scope;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** Answers one request for a page of the change feed. The etag is the position: a shard's sequence number. */
final class ChangeFeedReader {
    private static final int LARGEST_PAGE = 10_000;
    private static final String FROM_NOW = "*";

    private final Call call;
    private final Container container;
    private final ChangeFeed feed;
    private final ItemView view;
    private final boolean allVersions;
    private final FeedScope scope;

    ChangeFeedReader(Call call, String mode) {
        this.call = call;
        container = call.container();
        feed = container.changes().inWholeCommits();
        view = new ItemView(container.definition(), container.addresses());
        allVersions = switch (mode.toLowerCase(Locale.ROOT)) {
            case "incremental feed" -> false;
            case "full-fidelity feed" -> true;
            default -> throw call.head().invalid(Header.CHANGE_FEED_MODE);
        };
        Scope named = call.scope();
        scope = new FeedScope(
                shard(named), named.hashes(), container.addresses().partitionOfJson(named.keyJson()));
    }

    Response page() {
        int asked = Feeds.paging(call).size();
        int limit = asked > 0 ? Math.min(asked, LARGEST_PAGE) : LARGEST_PAGE;
        FeedPage page = allVersions
                ? feed.history(scope, position(), limit, call.meter())
                : feed.latest(scope, position(), limit, call.meter());
        // The Java SDK's processor asks for the latest versions in the format of all versions.
        boolean wrapped = allVersions || call.head().header(Header.CHANGE_FEED_FORMAT) != null;
        List<BsonDocument> rows = page.changes().stream()
                .map(change -> wrapped ? withMetadata(change) : current(change))
                .toList();
        Response response = rows.isEmpty()
                ? Response.empty(Status.NOT_MODIFIED)
                : Feeds.reply(
                        ResourceType.ITEM,
                        SystemFields.rid(container.definition()).toString(),
                        rows);
        return response.with(Header.ETAG, "\"" + page.position() + "\"");
    }

    private int shard(Scope named) {
        Partitions partitions = container.partitions();
        if (named.ranges().isEmpty()) {
            throw Scope.rangeGone();
        }
        int first = partitions.shardIndex(named.ranges().get(0));
        if (partitions.shardIndex(Iterables.getLast(named.ranges())) != first) {
            throw NoSqlException.badRequest("This container's change feed is read by partition key or by key range.");
        }
        return first;
    }

    /** Clients that started at a time go on sending it, so an etag comes first. */
    private long position() {
        String etag = call.head().header(Header.IF_NONE_MATCH);
        if (etag == null) {
            return startingPosition();
        }
        if (etag.equals(FROM_NOW)) {
            return feed.now(scope.shard());
        }
        Long position = Longs.tryParse(CharMatcher.is('"').trimFrom(etag));
        if (position == null) {
            throw call.head().invalid(Header.IF_NONE_MATCH);
        }
        return position;
    }

    private long startingPosition() {
        if (allVersions) {
            throw NoSqlException.badRequest("The feed of all versions starts from now or from a continuation.");
        }
        String time = call.head().header(Header.IF_MODIFIED_SINCE);
        try {
            return time == null
                    ? 0
                    : feed.positionAt(scope.shard(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(time, Instant::from));
        } catch (DateTimeParseException e) {
            throw call.head().invalid(Header.IF_MODIFIED_SINCE);
        }
    }

    private BsonDocument current(Change change) {
        Item after = change.after();
        if (after == null) {
            return new BsonDocument();
        }
        return allVersions ? view.of(after) : view.of(after).append("_lsn", new BsonInt64(change.sequence()));
    }

    private BsonDocument withMetadata(Change change) {
        Item before = change.before();
        Item after = change.after();
        String type = after == null ? "delete" : change.operation() == Operation.CREATE ? "create" : "replace";
        BsonDocument metadata = new BsonDocument("operationType", new BsonString(type))
                .append("lsn", new BsonInt64(change.sequence()))
                .append("crts", new BsonInt64(change.ticks() / Item.TICKS_PER_SECOND));
        BsonDocument row = new BsonDocument("current", current(change));
        if (before != null) {
            row.put("previous", view.of(before));
            metadata.put("previousImageLSN", new BsonInt64(before.sequence()));
        }
        if (after == null) {
            metadata.append("timeToLiveExpired", BsonBoolean.valueOf(change.operation() == Operation.EXPIRE))
                    .append(SystemFields.ID, new BsonString(view.id(change.item())))
                    .append("partitionKey", partitionKey(change.item()));
        }
        return row.append("metadata", metadata);
    }

    private BsonDocument partitionKey(Item item) {
        List<FieldPath> paths = container.settings().keys().partition();
        BsonArray values = PartitionKeys.write(
                container.addresses().partitionJson(item.key().partition()));
        BsonDocument key = new BsonDocument();
        for (int part = 0; part < paths.size(); part++) {
            FieldPath path = container.addresses().partIsJsonId(part) ? FieldPath.ID : paths.get(part);
            key.put(String.join("/", PolicyPaths.shown(path)), values.get(part));
        }
        return key;
    }
}

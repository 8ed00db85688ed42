package io.pentacosm.mongo.changes;

import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNull;

import io.pentacosm.core.feed.Change;
import io.pentacosm.core.feed.Operation;
import io.pentacosm.core.item.Item;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Timestamps;
import io.pentacosm.mongo.value.Values;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Writes change events, less their {@code _id}. */
record Events(WatchOptions options, DataAccess data) {
    static BsonDocument notice(String type, long ticks) {
        return doc(
                "operationType",
                type,
                "clusterTime",
                Timestamps.ofTicks(ticks),
                "wallTime",
                new BsonDateTime(ticks / Item.TICKS_PER_MILLI));
    }

    static BsonDocument describe(Namespace namespace) {
        return doc("db", namespace.database(), "coll", namespace.collection());
    }

    BsonDocument of(Namespace namespace, StoredCollection collection, Change change) {
        BsonDocument before =
                change.before() == null ? null : collection.mapping().view(change.before());
        BsonDocument after =
                change.after() == null ? null : collection.mapping().view(change.after());
        boolean isUpdate = change.operation() == Operation.PATCH;
        String type = switch (change.operation()) {
            case CREATE -> "insert";
            case REPLACE -> "replace";
            case PATCH -> "update";
            case DELETE, EXPIRE -> "delete";
        };
        BsonDocument event = notice(type, change.ticks());
        event.putAll(doc(
                "fullDocument",
                isUpdate ? imageOfUpdate(collection, change.item(), after) : after,
                "ns",
                describe(namespace),
                "documentKey",
                keyOf(collection, requireNonNull(after != null ? after : before)),
                "updateDescription",
                isUpdate ? UpdateDescription.between(requireNonNull(before), requireNonNull(after)) : null,
                "fullDocumentBeforeChange",
                options.beforeImages() ? before : null));
        return event;
    }

    private @Nullable BsonValue imageOfUpdate(StoredCollection collection, Item item, @Nullable BsonDocument after) {
        if (!options.fullDocument().equals("updateLookup")) {
            return options.fullDocument().equals("default") ? null : after;
        }
        boolean dropped = data.namespaces()
                        .account()
                        .findContainer(collection.definition().id())
                == null;
        Item current = dropped ? null : data.reader(collection).get(item.key());
        return current == null ? BsonNull.VALUE : collection.mapping().view(current);
    }

    private static BsonDocument keyOf(StoredCollection collection, BsonDocument document) {
        BsonDocument key = new BsonDocument();
        collection.shardKey().forEach(path -> key.putAll(doc(path.toString(), path.get(document))));
        key.put(Values.ID, requireNonNull(document.get(Values.ID)));
        return key;
    }
}

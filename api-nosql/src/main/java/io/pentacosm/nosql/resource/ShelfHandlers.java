package io.pentacosm.nosql.resource;

import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.item.Item;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.stored.Shelf;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** The operations that all resources on a {@link Shelf} share. A subclass says what sets its kind apart. */
abstract class ShelfHandlers {
    private final ResourceType type;

    ShelfHandlers(ResourceType type) {
        this.type = type;
    }

    /** The shelf that the call's path leads to. */
    abstract Shelf shelf(Call call);

    /**
     * The fields to keep, besides the id and the system fields; refuses what is not valid.
     *
     * @param replaced null for a new resource
     */
    abstract BsonDocument fields(Shelf shelf, BsonDocument written, @Nullable BsonDocument replaced);

    /** What the client sees of a stored resource. This is asked before anything is changed, so it may refuse. */
    UnaryOperator<BsonDocument> presenter(Call call) {
        return UnaryOperator.identity();
    }

    /** Removes what belonged to a resource that has been deleted. */
    void deleted(Call call, BsonDocument resource) {}

    final void register(Routes routes) {
        routes.addMetadata(type, Operation.CREATE, call -> write(call, null));
        routes.addMetadata(type, Operation.UPSERT, this::upsert);
        routes.addMetadata(type, Operation.REPLACE, call -> write(call, existing(call)));
        routes.addMetadata(
                type,
                Operation.READ,
                call -> Replies.toRead(call, presenter(call).apply(existing(call))));
        routes.addMetadata(type, Operation.DELETE, this::delete);
        Feeds.addTo(routes, type, call -> {
            Shelf shelf = shelf(call);
            List<BsonDocument> all = shelf.all().stream().map(presenter(call)).toList();
            return new Feeds.Listing(shelf.owner().toString(), all);
        });
    }

    /** Starts again if another request writes the same resource first. */
    private Response upsert(Call call) {
        Resources store = shelf(call).store();
        String id = Names.of(call.bodyObject());
        while (true) {
            BsonDocument seen = store.get(id);
            try {
                return write(call, seen);
            } catch (NoSqlException refused) {
                if (Objects.equals(seen, store.get(id))) {
                    throw refused;
                }
            }
        }
    }

    private Response write(Call call, @Nullable BsonDocument replaced) {
        UnaryOperator<BsonDocument> presenter = presenter(call);
        Shelf shelf = shelf(call);
        BsonDocument written = call.bodyObject();
        String id = Names.of(written);
        BsonDocument resource = new BsonDocument(SystemFields.ID, new BsonString(id));
        resource.putAll(fields(shelf, written, replaced));
        if (replaced != null) {
            Replies.checkVersion(call, replaced);
        }
        Rid rid = replaced != null ? Shelf.rid(replaced) : newRid(shelf);
        SystemFields.addTo(resource, type, rid, ticks(call));
        boolean renames = replaced != null && !Shelf.id(replaced).equals(id);
        swap(shelf, id, renames ? null : replaced, resource);
        if (replaced != null && renames) {
            finishRename(shelf, replaced, resource);
        }
        return Replies.of(replaced == null ? Status.CREATED : Status.OK, presenter.apply(resource));
    }

    /** Removes the resource from under its old id. If another request got there first, the rename is taken back. */
    private static void finishRename(Shelf shelf, BsonDocument old, BsonDocument renamed) {
        try {
            swap(shelf, Shelf.id(old), old, null);
        } catch (NoSqlException overtaken) {
            swap(shelf, Shelf.id(renamed), renamed, null);
            throw overtaken;
        }
    }

    private Response delete(Call call) {
        BsonDocument resource = existing(call);
        Replies.checkVersion(call, resource);
        swap(shelf(call), Shelf.id(resource), resource, null);
        deleted(call, resource);
        return Response.empty(Status.NO_CONTENT);
    }

    private BsonDocument existing(Call call) {
        BsonDocument resource = shelf(call).find(call.path());
        if (resource == null) {
            throw NoSqlException.notFound();
        }
        return resource;
    }

    private static void swap(Shelf shelf, String id, @Nullable BsonDocument expected, @Nullable BsonDocument next) {
        shelf.store().update(id, current -> {
            if (expected == null && current != null) {
                throw NoSqlException.conflict();
            }
            if (expected != null && !expected.equals(current)) {
                throw new NoSqlException(Status.RETRY_WITH, "The resource was changed by another request.");
            }
            return next;
        });
    }

    /** Random, so that gateways need no shared counter. A user's number has 31 bits, and the others' 60. */
    private Rid newRid(Shelf shelf) {
        long bound = type == ResourceType.USER ? Integer.MAX_VALUE : 1L << 60;
        return shelf.owner().child(type, ThreadLocalRandom.current().nextLong(1, bound));
    }

    /** The clock has only milliseconds, so chance sets apart the etags of two writes in the same one. */
    private static long ticks(Call call) {
        long millis = call.account().settings().clock().millis();
        return millis * Item.TICKS_PER_MILLI + ThreadLocalRandom.current().nextLong(Item.TICKS_PER_MILLI);
    }
}

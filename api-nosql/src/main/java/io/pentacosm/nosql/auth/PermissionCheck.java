package io.pentacosm.nosql.auth;

import io.pentacosm.core.Container;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.nosql.mapping.PartitionKeys;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Lookup;
import io.pentacosm.nosql.stored.Permission;
import io.pentacosm.nosql.stored.Shelf;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Decides whether a permission covers a call. It may block. */
record PermissionCheck(Permission permission, Call call) {
    boolean allows() {
        ResourcePath path = call.path();
        if (path.type() == ResourceType.ACCOUNT
                || (operation() == Operation.LOCATE && path.names().isEmpty())) {
            return true;
        }
        if (!path.type().isWithin(ResourceType.CONTAINER) || path.names().size() < ResourceType.CONTAINER.depth()) {
            return false;
        }
        Container granted = Lookup.container(call.account(), permission.resource());
        Container wanted = Lookup.container(call.account(), path);
        // The handlers use the call's own container, which must not be one that has taken the name meanwhile.
        if (granted == null
                || wanted == null
                || granted.id() != wanted.id()
                || granted.id() != call.container().id()) {
            return false;
        }
        if (isRouting()) {
            return true;
        }
        return (permission.writes() || !operation().writes()) && coversPartition() && coversResource(granted);
    }

    /** What a client must learn of a container before it can send any request to it. */
    private boolean isRouting() {
        ResourceType type = call.path().type();
        return operation() == Operation.LOCATE
                || operation() == Operation.PLAN
                || (!operation().writes() && (type == ResourceType.CONTAINER || type == ResourceType.KEY_RANGE));
    }

    /** Handlers keep every operation on items, scripts' too, inside the partition key of the header. */
    private boolean coversPartition() {
        boolean onItems = call.path().type() == ResourceType.ITEM || operation() == Operation.EXECUTE;
        return permission.partitionKey().isEmpty()
                || (onItems && PartitionKeys.startsWith(call.scope().keyJson(), permission.partitionKey()));
    }

    private boolean coversResource(Container container) {
        ResourcePath granted = permission.resource();
        if (granted.type() == ResourceType.CONTAINER) {
            return true;
        }
        // A script can reach other items than the one that is granted.
        boolean runsScript = operation() == Operation.EXECUTE || call.head().namesTriggers();
        if (runsScript || call.path().type() != granted.type() || call.path().isList()) {
            return false;
        }
        String id = idOf(container, granted);
        return id != null
                && id.equals(idOf(container, call.path()))
                && (operation() != Operation.REPLACE
                        || new BsonString(id).equals(call.bodyObject().get("id")));
    }

    private @Nullable String idOf(Container container, ResourcePath path) {
        if (!path.byRid()) {
            return path.name(path.type());
        }
        if (path.type() != ResourceType.ITEM) {
            BsonDocument script = Shelf.scripts(container, path.type()).find(path);
            return script == null ? null : Shelf.id(script);
        }
        Item item = Lookup.item(container, container.reader(Meter.exempt()), path.name(ResourceType.ITEM));
        boolean inScope =
                item != null && item.key().partition().equals(call.scope().key());
        return item != null && inScope ? container.addresses().urlId(item.key().id()) : null;
    }

    private Operation operation() {
        return call.head().operation();
    }
}

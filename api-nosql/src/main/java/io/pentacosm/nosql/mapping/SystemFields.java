package io.pentacosm.nosql.mapping;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import java.util.UUID;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** The fields that the server adds to every resource. */
public final class SystemFields {
    public static final String ID = "id";
    public static final String RID = "_rid";
    public static final String SELF = "_self";
    public static final String ETAG = "_etag";
    public static final String ATTACHMENTS = "_attachments";
    public static final String TIMESTAMP = "_ts";

    /** The top-level names that an item's view keeps for itself. */
    public static final ReservedNames RESERVED = ReservedNames.of(ID, RID, SELF, ETAG, ATTACHMENTS, TIMESTAMP);

    private SystemFields() {}

    public static Rid rid(ContainerDefinition container) {
        return Rid.database(container.databaseId()).child(ResourceType.CONTAINER, container.id());
    }

    public static String self(ResourceType type, Rid rid) {
        return ResourcePath.of(type, rid).link() + "/";
    }

    /** A quoted GUID, as the service's are. The number sets a resource apart from others written in the same tick. */
    public static String etag(long number, long modifiedTicks) {
        return "\"" + new UUID(number, modifiedTicks) + "\"";
    }

    /** Adds the system fields to a resource other than an item, and returns it. */
    public static BsonDocument addTo(BsonDocument resource, ResourceType type, Rid rid, long modifiedTicks) {
        return resource.append(RID, new BsonString(rid.toString()))
                .append(SELF, new BsonString(self(type, rid)))
                .append(ETAG, new BsonString(etag(rid.number(), modifiedTicks)))
                .append(TIMESTAMP, new BsonInt64(modifiedTicks / Item.TICKS_PER_SECOND));
    }
}

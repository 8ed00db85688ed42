package io.pentacosm.nosql.stored;

import io.pentacosm.nosql.mapping.PartitionKeys;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * What a user's permission allows.
 *
 * @param mode as the client spelled it, since SDKs compare what they read back with their own constants
 * @param link of a container, or of one resource in a container; it need not exist yet
 * @param partitionKey the key, or the prefix of keys, that the permission is confined to; empty for all
 */
public record Permission(String mode, String link, List<BsonValue> partitionKey) {
    private static final String MODE = "permissionMode";
    private static final String RESOURCE = "resource";
    private static final String PARTITION_KEY = "resourcePartitionKey";
    private static final String ALL = "All";
    private static final String READ = "Read";

    public static Permission read(BsonDocument json) {
        Json.choice(json, MODE, READ, ALL);
        BsonValue key = json.get(PARTITION_KEY);
        Permission permission = new Permission(
                Json.requiredString(json, MODE),
                Json.requiredString(json, RESOURCE),
                key == null || key.isNull() ? List.of() : PartitionKeys.read(key));
        ResourcePath resource = permission.resource();
        if (resource.isList() || !resource.type().isWithin(ResourceType.CONTAINER)) {
            throw NoSqlException.badRequest("A permission's resource is a container, or an item or a script in one.");
        }
        return permission;
    }

    public boolean writes() {
        return mode.equalsIgnoreCase(ALL);
    }

    public ResourcePath resource() {
        return ResourcePath.parse(link);
    }

    /** A user may have only one permission for each resource and partition key. */
    public boolean hasTargetOf(Permission other) {
        return resource().equals(other.resource()) && partitionKey.equals(other.partitionKey);
    }

    public BsonDocument toJson() {
        BsonDocument json = new BsonDocument(MODE, new BsonString(mode)).append(RESOURCE, new BsonString(link));
        return partitionKey.isEmpty() ? json : json.append(PARTITION_KEY, PartitionKeys.write(partitionKey));
    }
}

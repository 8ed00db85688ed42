package io.pentacosm.nosql.stored;

import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import java.util.List;
import java.util.Objects;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The resources of one kind in one parent, each kept under its id as clients see it. Every method may block. */
public record Shelf(ResourceType type, Rid owner, Resources store) {
    private static final String KIND_PREFIX = "nosql.";

    /** A container's procedures, triggers or functions. */
    public static Shelf scripts(Container container, ResourceType type) {
        return new Shelf(
                type, SystemFields.rid(container.definition()), container.resources(KIND_PREFIX + type.segment()));
    }

    public static Shelf users(Database database) {
        ResourceType type = ResourceType.USER;
        return new Shelf(type, Rid.database(database.id()), database.resources(KIND_PREFIX + type.segment()));
    }

    /** They go by the user's rid, so they follow a change of its id, and a later user of that id gets none of them. */
    public static Shelf permissions(Database database, BsonDocument user) {
        ResourceType type = ResourceType.PERMISSION;
        return new Shelf(type, rid(user), database.resources(KIND_PREFIX + type.segment() + "." + rid(user)));
    }

    public static String id(BsonDocument resource) {
        return resource.getString(SystemFields.ID).getValue();
    }

    public static Rid rid(BsonDocument resource) {
        return Objects.requireNonNull(
                Rid.parse(resource.getString(SystemFields.RID).getValue()));
    }

    public List<BsonDocument> all() {
        return List.copyOf(store.all().values());
    }

    /** The resource of this shelf's kind on the path, or null. */
    public @Nullable BsonDocument find(ResourcePath path) {
        String name = path.name(type);
        if (!path.byRid()) {
            return store.get(name);
        }
        return all().stream()
                .filter(resource -> rid(resource).toString().equals(name))
                .findFirst()
                .orElse(null);
    }
}

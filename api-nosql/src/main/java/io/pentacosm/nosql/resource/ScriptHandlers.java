package io.pentacosm.nosql.resource;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.stored.Script;
import io.pentacosm.nosql.stored.Shelf;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Keeps a container's stored procedures, triggers and user-defined functions. */
public final class ScriptHandlers extends ShelfHandlers {

    private final ResourceType type;
    private final int maxCount;

    private ScriptHandlers(ResourceType type, int maxCount) {
        super(type);
        this.type = type;
        this.maxCount = maxCount;
    }

    public static void addTo(Routes routes) {
        new ScriptHandlers(ResourceType.PROCEDURE, 100).register(routes);
        new ScriptHandlers(ResourceType.TRIGGER, 100).register(routes);
        new ScriptHandlers(ResourceType.FUNCTION, 50).register(routes);
    }

    @Override
    Shelf shelf(Call call) {
        return Shelf.scripts(call.container(), type);
    }

    @Override
    BsonDocument fields(Shelf shelf, BsonDocument written, @Nullable BsonDocument replaced) {
        if (replaced == null && shelf.all().size() >= maxCount) {
            throw new NoSqlException(
                    Status.FORBIDDEN, "A container may have " + maxCount + " " + type.feedName() + ".");
        }
        // As on the service, any text is stored, and is compiled when it is first run.
        return Script.read(type, written);
    }
}

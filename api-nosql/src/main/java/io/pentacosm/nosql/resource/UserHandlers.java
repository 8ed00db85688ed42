package io.pentacosm.nosql.resource;

import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.stored.Shelf;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Keeps a database's users, who are no more than holders of permissions. */
public final class UserHandlers extends ShelfHandlers {
    private UserHandlers() {
        super(ResourceType.USER);
    }

    public static void addTo(Routes routes) {
        new UserHandlers().register(routes);
    }

    @Override
    Shelf shelf(Call call) {
        return Shelf.users(call.database());
    }

    @Override
    BsonDocument fields(Shelf shelf, BsonDocument written, @Nullable BsonDocument replaced) {
        return new BsonDocument("_permissions", new BsonString("permissions/"));
    }

    @Override
    void deleted(Call call, BsonDocument user) {
        Shelf permissions = Shelf.permissions(call.database(), user);
        permissions.all().forEach(permission -> permissions.store().update(Shelf.id(permission), current -> null));
    }
}

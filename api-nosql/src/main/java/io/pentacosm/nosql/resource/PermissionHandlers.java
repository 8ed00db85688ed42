package io.pentacosm.nosql.resource;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.nosql.auth.ResourceToken;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.stored.Permission;
import io.pentacosm.nosql.stored.Shelf;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Keeps a user's permissions. Every reply that shows one carries a new token for it. */
public final class PermissionHandlers extends ShelfHandlers {
    private static final int MIN_TOKEN_SECONDS = 600;
    private static final int DEFAULT_TOKEN_SECONDS = 3600;
    private static final int MAX_TOKEN_SECONDS = 86_400;

    private final AccountKeys keys;

    private PermissionHandlers(AccountKeys keys) {
        super(ResourceType.PERMISSION);
        this.keys = keys;
    }

    public static void addTo(Routes routes, AccountKeys keys) {
        new PermissionHandlers(keys).register(routes);
    }

    @Override
    Shelf shelf(Call call) {
        return Shelf.permissions(call.database(), user(call));
    }

    @Override
    BsonDocument fields(Shelf shelf, BsonDocument written, @Nullable BsonDocument replaced) {
        Permission permission = Permission.read(written);
        if (shelf.all().stream()
                .anyMatch(other -> !other.equals(replaced) && permission.hasTargetOf(Permission.read(other)))) {
            throw new NoSqlException(Status.CONFLICT, "The user already has a permission for this resource.");
        }
        return permission.toJson();
    }

    @Override
    UnaryOperator<BsonDocument> presenter(Call call) {
        int seconds = requireNonNullElse(call.head().integer(Header.TOKEN_EXPIRY_SECONDS), DEFAULT_TOKEN_SECONDS);
        if (seconds < MIN_TOKEN_SECONDS || seconds > MAX_TOKEN_SECONDS) {
            throw NoSqlException.badRequest(
                    "A resource token lasts from " + MIN_TOKEN_SECONDS + " to " + MAX_TOKEN_SECONDS + " seconds.");
        }
        Instant expiry = call.account().settings().clock().instant().plusSeconds(seconds);
        String user = Shelf.id(user(call));
        return permission -> {
            ResourceToken token = new ResourceToken(user, Shelf.id(permission), Shelf.rid(permission), expiry);
            return permission.clone().append("_token", new BsonString(token.signedWith(keys)));
        };
    }

    private static BsonDocument user(Call call) {
        BsonDocument user = Shelf.users(call.database()).find(call.path());
        if (user == null) {
            throw call.missing(ResourceType.USER);
        }
        return user;
    }
}

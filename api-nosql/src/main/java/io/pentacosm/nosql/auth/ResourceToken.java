package io.pentacosm.nosql.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.pentacosm.core.Database;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.stored.Permission;
import io.pentacosm.nosql.stored.Shelf;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * A token that stands for one permission until it expires. It only names the permission, which is read for each
 * request, so deleting or narrowing that takes effect at once, on every gateway.
 *
 * @param user the id of the permission's user
 * @param permission the permission's id
 */
public record ResourceToken(String user, String permission, Rid permissionRid, Instant expiry) implements Credential {
    /** Keeps a token's signature from being good for anything else that an account key signs. */
    private static final String PURPOSE = "resource token\n";

    /** The token as a permission's {@code _token} gives it. */
    public String signedWith(AccountKeys keys) {
        List<String> fields = List.of(user, permission, permissionRid.toString(), expiry.toString());
        String claims = Base64.getEncoder().encodeToString(Json.bytes(Json.array(fields)));
        return "type=resource&ver=1&sig=" + keys.primary().sign(PURPOSE + claims) + ";" + claims + ";";
    }

    /** Reads what follows {@code sig=}. */
    static ResourceToken verify(String signed, AccountKeys keys, Instant now) {
        List<String> parts = Splitter.on(';').splitToList(signed);
        // Whoever holds the read-only key could otherwise sign a token that writes.
        if (parts.size() < 2 || keys.bySignature(PURPOSE + parts.get(1), parts.get(0)) != Access.READ_WRITE) {
            throw Authenticator.unauthorized("The resource token was not issued by this account.");
        }
        BsonValue claims = JsonText.parse(new String(Base64.getDecoder().decode(parts.get(1)), UTF_8));
        List<String> fields = claims.asArray().stream()
                .map(field -> field.asString().getValue())
                .toList();
        ResourceToken token = new ResourceToken(
                fields.get(0),
                fields.get(1),
                Objects.requireNonNull(Rid.parse(fields.get(2))),
                Instant.parse(fields.get(3)));
        if (now.isAfter(token.expiry)) {
            throw new NoSqlException(
                    Status.FORBIDDEN,
                    "The authorization token is not valid at the current time. It expired at " + token.expiry + ".");
        }
        return token;
    }

    @Override
    public Future<?> authorize(Call call) {
        return call.onWorker(() -> {
            if (!new PermissionCheck(currentPermission(call), call).allows()) {
                throw new NoSqlException(
                        Status.FORBIDDEN,
                        "Insufficient permissions provided in the authorization header for the corresponding request.");
            }
            return call;
        });
    }

    private Permission currentPermission(Call call) {
        Database database =
                call.account().findDatabase((int) permissionRid.ancestor(1).number());
        if (database == null) {
            call.account().confirmAbsence();
        }
        BsonDocument owner =
                database == null ? null : Shelf.users(database).store().get(user);
        BsonDocument stored = database == null || owner == null
                ? null
                : Shelf.permissions(database, owner).store().get(permission);
        if (stored == null || !Shelf.rid(stored).equals(permissionRid)) {
            throw Authenticator.unauthorized("The resource token's permission no longer exists.");
        }
        return Permission.read(stored);
    }
}

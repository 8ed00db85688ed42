package io.pentacosm.nosql.resource;

import static io.pentacosm.nosql.protocol.ResourceType.DATABASE;

import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.nosql.mapping.CatalogNames;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Routes;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Creates, reads, lists and deletes databases. */
public final class DatabaseHandlers {
    private DatabaseHandlers() {}

    public static void addTo(Routes routes) {
        routes.addMetadata(DATABASE, Operation.CREATE, DatabaseHandlers::create);
        routes.addMetadata(
                DATABASE,
                Operation.READ,
                call -> Replies.toRead(call, toJson(call.database().definition())));
        routes.addMetadata(DATABASE, Operation.DELETE, DatabaseHandlers::delete);
        Feeds.addTo(routes, DATABASE, DatabaseHandlers::list);
    }

    private static Response create(Call call) {
        String name = Names.of(call.bodyObject());
        if (Rid.looksLikeDatabase(name)) {
            throw NoSqlException.badRequest("The name '" + name + "' is invalid: clients would take it for a rid.");
        }
        DatabaseSettings settings = Provision.requested(call.head()).applyTo(DatabaseSettings.defaults());
        return Replies.of(
                Status.CREATED,
                toJson(call.account()
                        .createDatabase(CatalogNames.stored(name), settings)
                        .definition()));
    }

    private static Response delete(Call call) {
        Database database = call.database();
        Replies.checkVersion(call, toJson(database.definition()));
        database.drop();
        return Response.empty(Status.NO_CONTENT);
    }

    private static Feeds.Listing list(Call call) {
        return new Feeds.Listing(
                "",
                call.account().databaseDefinitions().stream()
                        .map(DatabaseHandlers::toJson)
                        .toList());
    }

    private static BsonDocument toJson(DatabaseDefinition database) {
        BsonDocument json = new BsonDocument(SystemFields.ID, new BsonString(CatalogNames.shown(database.name())));
        return SystemFields.addTo(json, DATABASE, Rid.database(database.id()), database.modifiedTicks())
                .append("_colls", new BsonString("colls/"))
                .append("_users", new BsonString("users/"));
    }
}

package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.ILLEGAL_OPERATION;
import static io.pentacosm.mongo.request.Trait.MAY_WRITE;
import static io.pentacosm.mongo.request.Trait.WRITES;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.DottedPath;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Cosmos DB's own commands. */
final class CosmosCommands {
    void addTo(CommandTable table) {
        table.add("shardCollection", CosmosCommands::shardCollection, WRITES);
        table.add("customAction", CosmosCommands::customAction, MAY_WRITE);
    }

    private static BsonDocument shardCollection(Request request) {
        Arguments arguments = request.accept("key", "numInitialChunks");
        Namespace namespace = Namespace.parse(arguments.requiredString("shardCollection"));
        BsonDocument key = arguments.requiredDocument("key");
        if (key.size() != 1) {
            throw BAD_VALUE.error("The shard key must be one field, such as {region: 'hashed'}");
        }
        ContainerSettings settings = StoredCollection.settingsFor(shardKey(key.getFirstKey()));
        if (!request.namespaces()
                .ensure(namespace, settings)
                .settings()
                .keys()
                .partition()
                .equals(settings.keys().partition())) {
            throw ILLEGAL_OPERATION.error("The collection " + namespace
                    + " exists, and a shard key cannot be changed. Copy it to a new collection instead.");
        }
        return doc("collectionsharded", namespace.toString());
    }

    private static FieldPath shardKey(String dotted) {
        FieldPath path = DocumentMapping.storedPath(DottedPath.checked(dotted));
        if (path == null) {
            throw MongoError.unsupported("A shard key inside _id");
        }
        return path;
    }

    private static BsonDocument customAction(Request request) {
        String action = request.arguments().requiredString("customAction");
        return switch (action) {
            case "GetCollection" -> getCollection(request);
            default -> throw MongoError.unsupported("The custom action " + action);
        };
    }

    private static BsonDocument getCollection(Request request) {
        StoredCollection collection = request.namespaces()
                .require(Namespace.of(
                        request.database(), request.accept("collection").requiredString("collection")));
        BsonDocument shardKey = new BsonDocument();
        collection.shardKey().forEach(path -> shardKey.put(path.toString(), new BsonString("Hash")));
        return doc(
                "database",
                request.database(),
                "collection",
                collection.namespace().collection(),
                "shardKeyDefinition",
                shardKey.isEmpty() ? null : shardKey);
    }
}

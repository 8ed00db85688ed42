package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.WRITES;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.Database;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import org.bson.BsonDocument;

/** Creates and drops collections and databases. */
final class CollectionCommands {
    void addTo(CommandTable table) {
        table.add("create", CollectionCommands::create, WRITES, STABLE);
        table.add("drop", CollectionCommands::drop, WRITES, STABLE);
        table.add("dropDatabase", CollectionCommands::dropDatabase, WRITES, STABLE);
    }

    private static BsonDocument create(Request request) {
        if (request.accept("capped").flag("capped", false)) {
            throw MongoError.unsupported("A capped collection");
        }
        request.namespaces().ensure(request.namespace());
        return doc();
    }

    private static BsonDocument drop(Request request) {
        request.accept();
        StoredCollection collection = request.namespaces().find(request.namespace());
        if (collection == null) {
            return doc();
        }
        collection.container().drop();
        return doc("nIndexesWas", 1, "ns", collection.namespace().toString());
    }

    private static BsonDocument dropDatabase(Request request) {
        request.accept();
        Database database = request.namespaces().account().findDatabase(request.database());
        if (database != null) {
            database.drop();
        }
        return doc();
    }
}

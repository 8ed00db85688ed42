package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.ILLEGAL_OPERATION;
import static io.pentacosm.mongo.error.ErrorCode.NAMESPACE_EXISTS;
import static io.pentacosm.mongo.request.Trait.INSTANT;
import static io.pentacosm.mongo.request.Trait.MAY_WRITE;
import static io.pentacosm.mongo.request.Trait.WRITES;
import static io.pentacosm.mongo.value.Values.doc;

import com.google.common.primitives.Ints;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.changes.ChangeStream;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.index.IndexCatalog;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.index.IndexSpecParser;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.request.Client;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.DottedPath;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Cosmos DB's own commands. */
final class CosmosCommands {
    private static final String MANUAL = "offerThroughput";
    private static final String AUTOSCALE = "autoScaleSettings";

    void addTo(CommandTable table) {
        table.add("shardCollection", CosmosCommands::shardCollection, WRITES);
        table.add("enableSharding", CosmosCommands::enableSharding, WRITES);
        table.add("customAction", CosmosCommands::customAction, MAY_WRITE);
        table.add("getLastRequestStatistics", CosmosCommands::lastRequest, INSTANT);
    }

    /** Any database can have sharded collections, so this only makes it, as in MongoDB 7.0. */
    private static BsonDocument enableSharding(Request request) {
        String name = request.accept().requiredString("enableSharding");
        Namespace.checkDatabaseName(name);
        request.namespaces().account().ensureDatabase(name);
        return doc();
    }

    private static BsonDocument shardCollection(Request request) {
        Arguments arguments = request.accept("key", "numInitialChunks", "unique");
        if (arguments.flag("unique", false)) {
            throw MongoError.unsupported("A unique shard key");
        }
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

    private static BsonDocument lastRequest(Request request) {
        Client.Finished last = request.client().finished();
        if (last == null) {
            throw ILLEGAL_OPERATION.error("This connection has made no request yet");
        }
        return doc(
                "CommandName",
                last.command(),
                "RequestCharge",
                last.charge(),
                "RequestDurationInMilliSeconds",
                TimeUnit.NANOSECONDS.toMillis(last.nanos()),
                "EstimatedDelayFromRateLimitingInMilliseconds",
                0L,
                "RetriedDueToRateLimiting",
                false,
                "ActivityId",
                UUID.randomUUID().toString());
    }

    private static BsonDocument customAction(Request request) {
        String action = request.arguments().requiredString("customAction");
        if (!action.startsWith("Get")) {
            request.data().requireWritable();
        }
        switch (action) {
            case "GetDatabase" -> {
                return getDatabase(request);
            }
            case "GetCollection" -> {
                return getCollection(request);
            }
            case "GetChangeStreamTokens" -> {
                return changeStreamTokens(request);
            }
            case "CreateDatabase" ->
                request.namespaces()
                        .account()
                        .createDatabase(
                                request.database(),
                                DatabaseSettings.defaults()
                                        .withThroughput(throughput(request.accept(MANUAL, AUTOSCALE))));
            case "UpdateDatabase" -> updateDatabase(request);
            case "CreateCollection" -> createCollection(request);
            case "UpdateCollection" -> updateCollection(request);
            default -> throw MongoError.unsupported("The custom action " + action);
        }
        return doc();
    }

    private static BsonDocument getDatabase(Request request) {
        request.accept();
        return withThroughput(
                doc("database", request.database()),
                request.namespaces()
                        .account()
                        .database(request.database())
                        .definition()
                        .settings()
                        .throughput());
    }

    private static void updateDatabase(Request request) {
        Arguments arguments = request.accept(MANUAL, AUTOSCALE);
        Throughput throughput = arguments.required(MANUAL, throughput(arguments));
        request.namespaces()
                .account()
                .database(request.database())
                .alter(settings -> settings.withThroughput(throughput));
    }

    private static BsonDocument getCollection(Request request) {
        Arguments arguments = request.accept("collection", "showIndexes");
        StoredCollection collection = request.namespaces().require(collectionOf(request));
        BsonDocument shardKey = new BsonDocument();
        collection.shardKey().forEach(path -> shardKey.put(path.toString(), new BsonString("Hash")));
        BsonDocument reply = doc(
                "database",
                request.database(),
                "collection",
                collection.namespace().collection(),
                "shardKeyDefinition",
                shardKey.isEmpty() ? null : shardKey,
                "indexes",
                arguments.flag("showIndexes", false)
                        ? collection.indexes().stream().map(IndexSpec::document).toList()
                        : null);
        return withThroughput(reply, collection.settings().throughput());
    }

    /** Cosmos DB gives a token for each physical partition. Here one covers the whole collection. */
    private static BsonDocument changeStreamTokens(Request request) {
        Arguments arguments = request.accept("collection", "startAtOperationTime");
        Namespace namespace =
                request.namespaces().require(collectionOf(request)).namespace();
        try (ChangeStream stream = new ChangeStream(
                doc("startAtOperationTime", arguments.value("startAtOperationTime")),
                namespace.database(),
                namespace.collection(),
                request.data(),
                UnaryOperator.identity(),
                request.timeLimit())) {
            return doc("resumeAfterTokens", List.of(stream.resumeToken()));
        }
    }

    private static void createCollection(Request request) {
        Arguments arguments = request.accept("collection", "shardKey", "indexes", MANUAL, AUTOSCALE);
        Namespace namespace = collectionOf(request);
        String shardKey = arguments.string("shardKey");
        ContainerSettings settings = StoredCollection.settingsFor(shardKey == null ? FieldPath.ID : shardKey(shardKey))
                .withThroughput(throughput(arguments));
        for (IndexSpec index : indexes(arguments, Collation.simple())) {
            settings = IndexCatalog.add(settings, index);
        }
        if (request.namespaces().findNoView(namespace) != null) {
            throw NAMESPACE_EXISTS.error("The collection " + namespace + " already exists");
        }
        request.namespaces().ensure(namespace, settings);
    }

    /** A list of indexes replaces the collection's own. */
    private static void updateCollection(Request request) {
        Arguments arguments = request.accept("collection", "indexes", MANUAL, AUTOSCALE);
        StoredCollection collection = request.namespaces().require(collectionOf(request));
        Throughput throughput = throughput(arguments);
        List<IndexSpec> wanted = indexes(arguments, collection.collation());
        ContainerDefinition altered = collection.container().alter(settings -> {
            ContainerSettings result = throughput == null ? settings : settings.withThroughput(throughput);
            for (IndexSpec old : arguments.has("indexes") ? IndexSpec.declaredIn(settings) : List.<IndexSpec>of()) {
                result = old.isId() ? result : IndexCatalog.remove(result, old);
            }
            for (IndexSpec index : wanted) {
                result = IndexCatalog.add(result, index);
            }
            return result;
        });
        CoreException.await(IndexCommands.whenBuilt(request, collection, altered, wanted));
    }

    private static Namespace collectionOf(Request request) {
        return Namespace.of(request.database(), request.arguments().requiredString("collection"));
    }

    private static List<IndexSpec> indexes(Arguments arguments, Collation collation) {
        return arguments.documents("indexes").stream()
                .map(source -> IndexSpecParser.parse(source, collation, false))
                .toList();
    }

    private static @Nullable Throughput throughput(Arguments arguments) {
        if (arguments.has(MANUAL) && arguments.has(AUTOSCALE)) {
            throw BAD_VALUE.error("Give either " + MANUAL + " or " + AUTOSCALE + ", not both");
        }
        if (arguments.has(AUTOSCALE)) {
            return Throughput.autoscale(Ints.saturatedCast(
                    arguments.nested(AUTOSCALE).allowOnly("maxThroughput").count("maxThroughput", 0)));
        }
        return arguments.has(MANUAL) ? Throughput.manual(Ints.saturatedCast(arguments.count(MANUAL, 0))) : null;
    }

    private static BsonDocument withThroughput(BsonDocument reply, @Nullable Throughput throughput) {
        if (throughput != null) {
            reply.putAll(doc(
                    "provisionedThroughput",
                    throughput.units(),
                    AUTOSCALE,
                    throughput.autoscale() ? doc("maxThroughput", throughput.units()) : null));
        }
        return reply;
    }
}

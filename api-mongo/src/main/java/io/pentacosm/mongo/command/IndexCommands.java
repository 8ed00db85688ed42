package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.AMBIGUOUS_INDEX_KEY_PATTERN;
import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.INDEX_NOT_FOUND;
import static io.pentacosm.mongo.error.ErrorCode.INVALID_OPTIONS;
import static io.pentacosm.mongo.error.ErrorCode.OPERATION_NOT_SUPPORTED_IN_TRANSACTION;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.TRANSACTIONAL;
import static io.pentacosm.mongo.request.Trait.WRITES;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.pentacosm.core.Container;
import io.pentacosm.core.Transaction;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.error.Failures;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.index.IndexCatalog;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.index.IndexSpecParser;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Creates, lists and drops indexes. Those that other APIs made are used by queries, but are not listed or dropped here. */
record IndexCommands(Cursors cursors) {
    void addTo(CommandTable table) {
        table.add("createIndexes", IndexCommands::create, WRITES, TRANSACTIONAL, STABLE);
        table.addShortcut(
                "createIndexes",
                request -> completedFuture(request)
                        .thenComposeAsync(
                                IndexCommands::build,
                                request.namespaces().account().workers()));
        table.add("listIndexes", this::list, STABLE);
        table.add("dropIndexes", IndexCommands::drop, WRITES, STABLE);
        table.alias("deleteIndexes", "dropIndexes");
    }

    private static BsonDocument create(Request request) {
        BsonDocument reply = CoreException.await(build(request));
        Transaction transaction = request.data().transaction();
        if (transaction != null && !reply.containsKey("note")) {
            transaction.reopen(request.namespaces().require(request.namespace()).container());
        }
        return reply;
    }

    /** Blocks to change the catalog, but holds no thread while the indexes fill. */
    private static CompletableFuture<BsonDocument> build(Request request) {
        Arguments arguments = request.accept("indexes", "commitQuorum", "ignoreUnknownIndexOptions", "v");
        Namespace namespace = request.namespace();
        List<BsonDocument> sources = arguments.requiredDocuments("indexes");
        if (sources.isEmpty()) {
            throw BAD_VALUE.error("Must specify at least one index to create");
        }
        boolean existed = request.namespaces().findNoView(namespace) != null;
        Collation collation = request.namespaces().defaultCollation(namespace);
        List<IndexSpec> indexes = sources.stream()
                .map(source ->
                        IndexSpecParser.parse(source, collation, arguments.flag("ignoreUnknownIndexOptions", false)))
                .toList();
        StoredCollection collection = request.namespaces().ensure(namespace);
        Transaction transaction = request.data().transaction();
        if (transaction != null
                && !adding(indexes).apply(collection.settings()).equals(collection.settings())
                && (collection.definition().isNamed() || !transaction.reopen(collection.container()))) {
            throw OPERATION_NOT_SUPPORTED_IN_TRANSACTION.error("Cannot create new indexes on " + namespace
                    + " in a multi-document transaction, unless the transaction made it and it is still empty.");
        }
        ContainerDefinition altered = addAll(collection, indexes);
        int before = collection.indexCount(collection.settings());
        int after = collection.indexCount(altered.settings());
        BsonDocument reply = doc(
                "numIndexesBefore",
                before,
                "numIndexesAfter",
                after,
                "createdCollectionAutomatically",
                (existed && before == after) ? null : !existed,
                "note",
                before == after ? "all indexes already exist" : null);
        return whenBuilt(request, collection, altered, indexes).thenApply(built -> reply);
    }

    private static UnaryOperator<ContainerSettings> adding(List<IndexSpec> indexes) {
        return settings -> {
            ContainerSettings result = settings;
            for (IndexSpec index : indexes) {
                result = IndexCatalog.add(result, index);
            }
            return result;
        };
    }

    static ContainerDefinition addAll(StoredCollection collection, List<IndexSpec> indexes) {
        UnaryOperator<ContainerSettings> add = adding(indexes);
        // Mongoose asks for every index at every start, which should not write to the catalog.
        return add.apply(collection.settings()).equals(collection.settings())
                ? collection.definition()
                : collection.container().alter(add);
    }

    /** If one of the new indexes cannot be built, none of them stays. */
    static CompletableFuture<ContainerDefinition> whenBuilt(
            Request request, StoredCollection collection, ContainerDefinition altered, List<IndexSpec> indexes) {
        Set<String> old = namesOf(collection.indexes());
        Container container = collection.container();
        UnaryOperator<ContainerSettings> undo = settings -> without(
                settings,
                indexes.stream()
                        .filter(index ->
                                !old.contains(index.name()) && !isReplaced(index, altered, container.definition()))
                        .toList());
        return container
                .indexesBuilt(altered, namesOf(indexes)::contains)
                .exceptionallyAsync(
                        failure -> {
                            container.alter(undo);
                            throw Failures.toError(failure);
                        },
                        request.namespaces().account().workers());
    }

    /** Whether another client has dropped the index and made one of the same name. */
    private static boolean isReplaced(IndexSpec index, ContainerDefinition earlier, ContainerDefinition now) {
        return now.indexes().all().stream()
                .anyMatch(state -> state.definition().name().equals(index.name())
                        && !earlier.indexes().has(state.id()));
    }

    private static Set<String> namesOf(List<IndexSpec> indexes) {
        return indexes.stream().map(IndexSpec::name).collect(Collectors.toSet());
    }

    static void removeAll(StoredCollection collection, List<IndexSpec> indexes) {
        collection.container().alter(settings -> without(settings, indexes));
    }

    private static ContainerSettings without(ContainerSettings settings, List<IndexSpec> indexes) {
        ContainerSettings result = settings;
        for (IndexSpec index : indexes) {
            result = IndexCatalog.remove(result, index);
        }
        return result;
    }

    private BsonDocument list(Request request) {
        Arguments arguments = request.accept("cursor", "includeBuildUUIDs", "includeIndexBuildInfo");
        long batchSize = Cursors.firstBatchSize(arguments, Long.MAX_VALUE);
        for (String option : List.of("includeBuildUUIDs", "includeIndexBuildInfo")) {
            if (arguments.flag(option, false)) {
                throw MongoError.unsupported(option);
            }
        }
        if (request.namespaces().systemViews(request.namespace()) != null) {
            return cursors.open(
                    request,
                    request.namespace(),
                    DocumentStream.of(List.of(IndexSpec.ofId(Collation.simple()).document())),
                    batchSize);
        }
        StoredCollection collection = request.namespaces().require(request.namespace());
        BsonDocument clustered = collection.options().get("clusteredIndex") instanceof BsonDocument index
                ? Documents.fields(index).append("clustered", BsonBoolean.TRUE)
                : null;
        List<BsonDocument> indexes = collection.indexes().stream()
                .map(index -> index.isId() && clustered != null ? clustered : index.listed())
                .toList();
        return cursors.open(request, collection.namespace(), DocumentStream.of(indexes), batchSize);
    }

    private static BsonDocument drop(Request request) {
        Arguments arguments = request.accept("index");
        BsonValue wanted = arguments.required("index", arguments.document().get("index"));
        List<BsonValue> names = wanted instanceof BsonArray array ? array : List.of(wanted);
        if (!wanted.isDocument() && !names.stream().allMatch(BsonValue::isString)) {
            throw arguments.wrongType("index", wanted, "[string, array, object]");
        }
        StoredCollection collection = request.namespaces().require(request.namespace());
        boolean all = names.size() == 1 && "*".equals(Types.text(names.get(0)));
        List<IndexSpec> indexes = all
                ? collection.indexes().stream().filter(index -> !index.isId()).toList()
                : names.stream().map(name -> named(collection, name)).toList();
        if (Set.copyOf(indexes).size() < indexes.size()) {
            throw INDEX_NOT_FOUND.error("An index is named twice, and would be gone the second time");
        }
        if (indexes.stream().anyMatch(IndexSpec::isId)) {
            throw collection.isClustered()
                    ? MongoError.at(5979800, "It is illegal to drop the clusteredIndex")
                    : INVALID_OPTIONS.error("cannot drop _id index");
        }
        removeAll(collection, indexes);
        indexes.forEach(index -> request.namespaces().usage().reset(collection, index.name()));
        return doc(
                "nIndexesWas",
                collection.indexCount(collection.settings()),
                "msg",
                all ? "non-_id indexes dropped for collection" : null);
    }

    /** By name or key pattern. */
    static IndexSpec named(StoredCollection collection, BsonValue identifier) {
        List<IndexSpec> found = collection.indexes().stream()
                .filter(index -> index.name().equals(Types.text(identifier)) || index.hasKey(identifier))
                .toList();
        if (found.size() != 1) {
            throw found.isEmpty()
                    ? INDEX_NOT_FOUND.error("index not found: " + Values.quote(identifier))
                    : AMBIGUOUS_INDEX_KEY_PATTERN.error(found.size() + " indexes have the key "
                            + Values.quote(identifier) + ". Identify one by name.");
        }
        return found.get(0);
    }
}

package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.error.ErrorCode.CANNOT_CONVERT_INDEX_TO_UNIQUE;
import static io.pentacosm.mongo.error.ErrorCode.INVALID_OPTIONS;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.WRITES;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.mongo.catalog.CollectionOptions;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.catalog.Validation;
import io.pentacosm.mongo.catalog.View;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.index.Duplicates;
import io.pentacosm.mongo.index.IndexCatalog;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.Arguments;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** {@code collMod}, on a collection, one of its indexes, or a view. */
final class ModifyCommand {
    private static final List<String> COLLECTION_FIELDS = List.of(
            "index",
            "validator",
            "validationLevel",
            "validationAction",
            "cappedSize",
            "cappedMax",
            "expireAfterSeconds",
            "changeStreamPreAndPostImages",
            "timeseries");

    void addTo(CommandTable table) {
        table.add("collMod", ModifyCommand::modify, WRITES, STABLE);
    }

    private static BsonDocument modify(Request request) {
        Arguments arguments =
                request.accept(Stream.concat(COLLECTION_FIELDS.stream(), Stream.of("viewOn", "pipeline", "dryRun"))
                        .toArray(String[]::new));
        Namespace namespace = request.namespace();
        String viewOn = Views.sourceIn(arguments);
        List<BsonDocument> pipeline = arguments.presentDocuments("pipeline");
        Validation.checkAllowed(namespace, arguments);
        View view = request.namespaces().view(namespace);
        if (view != null) {
            if (COLLECTION_FIELDS.stream().anyMatch(arguments::has)) {
                throw INVALID_OPTIONS.error("A view has only 'viewOn' and 'pipeline' to modify");
            }
            Views.define(
                    request,
                    new View(
                            namespace,
                            viewOn.isEmpty() ? view.source() : namespace.sibling(viewOn),
                            arguments.has("pipeline") ? pipeline : view.pipeline(),
                            view.collation()));
            return doc();
        }
        StoredCollection collection = request.namespaces().require(namespace);
        if (arguments.has("viewOn") || arguments.has("pipeline") || arguments.document("timeseries") != null) {
            throw INVALID_OPTIONS.error("'viewOn' and 'pipeline' are only for views, and 'timeseries' for time series");
        }
        return modify(request, collection, arguments);
    }

    private static BsonDocument modify(Request request, StoredCollection collection, Arguments arguments) {
        IndexChange planned = indexChange(collection, arguments);
        boolean dryRun = arguments.flag("dryRun", false);
        if (planned != null && planned.makesUnique()) {
            List<BsonDocument> violations = Duplicates.in(
                    request.data().reader(collection), planned.before(), QueryContext.start(request.timeLimit()));
            if (!violations.isEmpty()) {
                throw notUnique().with("violations", new BsonArray(violations));
            }
        } else if (dryRun) {
            throw INVALID_OPTIONS.error("dryRun is only for making an index unique");
        }
        if (dryRun) {
            return doc();
        }
        AtomicReference<@Nullable IndexChange> made = new AtomicReference<>();
        ContainerDefinition altered = collection.container().alter(settings -> {
            // Another command may have changed or dropped the index since.
            IndexChange change =
                    indexChange(StoredCollection.of(collection.namespace(), collection.container()), arguments);
            made.set(change);
            BsonDocument old = StoredCollection.optionsIn(settings);
            BsonDocument options = CollectionOptions.modified(old, arguments);
            ContainerSettings result = options.equals(old) ? settings : CollectionOptions.applied(settings, options);
            return change == null ? result : IndexCatalog.put(result, change.after());
        });
        IndexChange change = made.get();
        if (change == null) {
            return doc();
        }
        awaitIndex(collection, altered, change);
        if (change.before().is("hidden") != change.after().is("hidden")) {
            request.namespaces().usage().reset(collection, change.after().name());
        }
        return change.describe();
    }

    private static @Nullable IndexChange indexChange(StoredCollection collection, Arguments arguments) {
        return arguments.has("index") ? IndexChange.parse(collection, arguments.nested("index")) : null;
    }

    /** Becoming unique rebuilds the index. If that meets a duplicate, core removes it, and the old one is put back. */
    private static void awaitIndex(StoredCollection collection, ContainerDefinition altered, IndexChange change) {
        try {
            CoreException.await(
                    collection.container().indexesBuilt(altered, change.after().name()::equals));
        } catch (CoreException failure) {
            if (failure.kind() != CoreException.Kind.UNIQUE_VIOLATION) {
                throw failure;
            }
            collection.container().alter(settings -> IndexCatalog.add(settings, change.before()));
            throw notUnique();
        }
    }

    private static MongoError notUnique() {
        return CANNOT_CONVERT_INDEX_TO_UNIQUE.error(
                "Cannot convert the index to unique. Please resolve conflicting documents before running collMod again.");
    }
}

package io.pentacosm.mongo.catalog;

import static io.pentacosm.mongo.error.ErrorCode.COMMAND_NOT_SUPPORTED_ON_VIEW;
import static io.pentacosm.mongo.error.ErrorCode.NAMESPACE_NOT_FOUND;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.jspecify.annotations.Nullable;

/** Finds and makes the collections and views of the account. Only changes block. */
public final class Namespaces {
    /** The database attribute that holds the views by name. No other API sees them. */
    private static final String VIEWS = "mongo.views";

    private static final ContainerSettings DEFAULT_SETTINGS = StoredCollection.settingsFor(FieldPath.ID);

    /** The attribute of a database that a first write made. Like any in MongoDB, it is listed only while it holds something. */
    private static final String IMPLICIT = "mongo.implicit";

    private final Account account;
    private final IndexUsage usage;

    private final @Nullable CatalogView catalog;

    public Namespaces(Account account) {
        this(account, new IndexUsage(), null);
    }

    private Namespaces(Account account, IndexUsage usage, @Nullable CatalogView catalog) {
        this.account = account;
        this.usage = usage;

        this.catalog = catalog;
    }

    /** The same namespaces for a transaction, which alone sees the collections that it makes. */
    public Namespaces noting(CatalogView made) {
        return new Namespaces(account, usage, made);
    }

    public Account account() {
        return account;
    }

    public IndexUsage usage() {
        return usage;
    }

    /** Null for a view too. */
    public @Nullable StoredCollection find(Namespace namespace) {
        Container container = catalog != null
                ? catalog.find(namespace)
                : account.findContainer(namespace.database(), namespace.collection());
        return container == null ? null : StoredCollection.of(namespace, container);
    }

    /** As {@link #find}, but refuses a view. */
    @CanIgnoreReturnValue
    public @Nullable StoredCollection findNoView(Namespace namespace) {
        StoredCollection collection = find(namespace);
        if (collection == null && view(namespace) != null) {
            throw COMMAND_NOT_SUPPORTED_ON_VIEW.error("Namespace " + namespace + " is a view, not a collection");
        }
        return collection;
    }

    public StoredCollection require(Namespace namespace) {
        StoredCollection collection = findNoView(namespace);
        if (collection == null) {
            namespace.refuseOplog();
            throw NAMESPACE_NOT_FOUND.error("ns does not exist: " + namespace);
        }
        return collection;
    }

    /** The collection, made with default settings if there is none, as a first write does. */
    @CanIgnoreReturnValue
    public StoredCollection ensure(Namespace namespace) {
        return ensure(namespace, DEFAULT_SETTINGS);
    }

    /** The collection, made with these settings if there is none. */
    @CanIgnoreReturnValue
    public StoredCollection ensure(Namespace namespace, ContainerSettings settings) {
        StoredCollection found = findNoView(namespace);
        return found != null ? found : StoredCollection.of(namespace, make(namespace, settings));
    }

    private Container make(Namespace namespace, ContainerSettings settings) {
        namespace.checkCreatable();
        Database database = ensureDatabase(namespace.database());
        if (catalog == null) {
            return database.ensureContainer(namespace.collection(), settings);
        }
        Container unnamed = database.createUnnamedContainer(settings);
        catalog.add(namespace, unnamed);
        return unnamed;
    }

    public Database ensureDatabase(String name) {
        return account.ensureDatabase(name, DatabaseSettings.defaults().withAttribute(IMPLICIT, BsonBoolean.TRUE));
    }

    /** The databases that hold something, or that were made on purpose: by another API or a custom action. */
    public List<String> databaseNames() {
        return account.databaseDefinitions().stream()
                .filter(database -> !database.settings().attributes().containsKey(IMPLICIT)
                        || database.settings().attributes().isDocument(VIEWS)
                        || hasContainers(database))
                .map(DatabaseDefinition::name)
                .toList();
    }

    private boolean hasContainers(DatabaseDefinition definition) {
        Database database = account.findDatabase(definition.id());
        return database != null && !database.containerDefinitions().isEmpty();
    }

    public List<StoredCollection> collections(String databaseName) {
        Database database = account.findDatabase(databaseName);
        return database == null
                ? List.of()
                : database.containerDefinitions().stream()
                        .map(definition -> find(new Namespace(databaseName, definition.name())))
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** A container that another API has since made under the same name hides the view. */
    public @Nullable View view(Namespace namespace) {
        return viewsIn(namespace.database()).get(namespace.collection()) instanceof BsonDocument options
                        && find(namespace) == null
                ? View.of(namespace, options)
                : null;
    }

    public List<View> views(String databaseName) {
        return viewsIn(databaseName).keySet().stream()
                .map(name -> view(new Namespace(databaseName, name)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The documents of {@code system.views}, which is there from a database's first view until it is dropped. Null for any other name. */
    public @Nullable List<BsonDocument> systemViews(Namespace namespace) {
        Database database = namespace.isSystemViews() ? account.findDatabase(namespace.database()) : null;
        if (database == null || !database.definition().settings().attributes().isDocument(VIEWS)) {
            return null;
        }
        return views(namespace.database()).stream().map(View::document).toList();
    }

    public void createSystemViews(String databaseName) {
        editViews(databaseName, views -> {});
    }

    public void dropSystemViews(String databaseName) {
        ensureDatabase(databaseName).alter(settings -> settings.withAttribute(VIEWS, BsonNull.VALUE));
    }

    /** Makes or replaces a view. */
    public void putView(View view) {
        view.namespace().checkCreatable();
        editViews(
                view.namespace().database(), views -> views.put(view.namespace().collection(), view.options()));
    }

    public void dropView(Namespace namespace) {
        editViews(namespace.database(), views -> views.remove(namespace.collection()));
    }

    /** The collation of an operation that names none. */
    public Collation defaultCollation(Namespace namespace) {
        StoredCollection collection = find(namespace);
        View view = collection == null ? view(namespace) : null;
        return collection != null ? collection.collation() : view != null ? view.collation() : Collation.simple();
    }

    private BsonDocument viewsIn(String databaseName) {
        Database database = account.findDatabase(databaseName);
        return database == null
                ? new BsonDocument()
                : viewsIn(database.definition().settings());
    }

    private static BsonDocument viewsIn(DatabaseSettings settings) {
        return settings.attributes().get(VIEWS) instanceof BsonDocument views ? views : new BsonDocument();
    }

    private void editViews(String databaseName, Consumer<BsonDocument> edit) {
        ensureDatabase(databaseName).alter(settings -> {
            BsonDocument views = Documents.fields(viewsIn(settings));
            edit.accept(views);
            if (Values.size(views) > Values.MAX_INTERNAL_BYTES) {
                throw MongoError.at(195, "The views of a database may take at most " + Values.MAX_BYTES + " bytes");
            }
            return settings.withAttribute(VIEWS, views);
        });
    }
}

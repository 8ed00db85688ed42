package io.pentacosm.mongo.catalog;

import static io.pentacosm.mongo.error.ErrorCode.NAMESPACE_NOT_FOUND;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.value.Collation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds and makes the collections of the account. Only making them blocks. */
public record Namespaces(Account account) {
    public @Nullable StoredCollection find(Namespace namespace) {
        Container container = account.findContainer(namespace.database(), namespace.collection());
        return container == null ? null : StoredCollection.of(namespace, container);
    }

    public StoredCollection require(Namespace namespace) {
        StoredCollection collection = find(namespace);
        if (collection == null) {
            throw NAMESPACE_NOT_FOUND.error("ns does not exist: " + namespace);
        }
        return collection;
    }

    /** The collection, made with default settings if there is none, as a first write does. */
    @CanIgnoreReturnValue
    public StoredCollection ensure(Namespace namespace) {
        return ensure(namespace, StoredCollection.settingsFor(FieldPath.ID));
    }

    /** The collection, made with these settings if there is none. */
    @CanIgnoreReturnValue
    public StoredCollection ensure(Namespace namespace, ContainerSettings settings) {
        StoredCollection found = find(namespace);
        if (found != null) {
            return found;
        }
        namespace.checkCreatable();
        return StoredCollection.of(
                namespace,
                account.ensureDatabase(namespace.database()).ensureContainer(namespace.collection(), settings));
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

    /** The collation of an operation that names none. */
    public Collation defaultCollation(Namespace namespace) {
        StoredCollection collection = find(namespace);
        return collection == null ? Collation.simple() : collection.collation();
    }
}

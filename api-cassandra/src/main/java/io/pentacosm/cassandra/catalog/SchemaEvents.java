package io.pentacosm.cassandra.catalog;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.pentacosm.cassandra.plan.Result.SchemaChange;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Target;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.core.Account;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.CatalogListener;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the connections that registered for it of each change to the schema, whichever API or server made it. */
public final class SchemaEvents implements CatalogListener {
    private final Account account;
    private final Set<Consumer<SchemaChange>> listeners = ConcurrentHashMap.newKeySet();

    public SchemaEvents(Account account) {
        this.account = account;
    }

    /** Returns the call that removes the listener. */
    public Runnable listen(Consumer<SchemaChange> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public void databaseChanged(@Nullable DatabaseDefinition before, @Nullable DatabaseDefinition after) {
        if (listeners.isEmpty()) {
            return;
        }
        String name = requireNonNullElse(after, before).name();
        Map<String, UserType> old = types(before);
        Map<String, UserType> now = types(after);
        if (after == null || old.equals(now)) {
            tell(change(before, after), Target.KEYSPACE, name, "");
            return;
        }
        Sets.union(old.keySet(), now.keySet()).stream()
                .filter(type -> !Objects.equals(old.get(type), now.get(type)))
                .forEach(type -> tell(change(old.get(type), now.get(type)), Target.TYPE, name, type));
    }

    private static Map<String, UserType> types(@Nullable DatabaseDefinition database) {
        return database == null
                ? Map.of()
                : Maps.uniqueIndex(
                        Keyspace.of(database.name(), database.settings())
                                .types()
                                .all(),
                        UserType::name);
    }

    @Override
    public void containerChanged(
            DatabaseDefinition database, @Nullable ContainerDefinition before, @Nullable ContainerDefinition after) {
        boolean samePlace = before != null
                && after != null
                && before.databaseId() == after.databaseId()
                && before.name().equals(after.name());
        if (before != null && !samePlace) {
            Database owner = account.findDatabase(before.databaseId());
            // TRUNCATE puts a new container in the place of the old.
            if (owner == null
                    || owner.containerDefinitions().stream()
                            .noneMatch(table -> table.name().equals(before.name()))) {
                tell(Change.DROPPED, Target.TABLE, owner == null ? database.name() : owner.name(), before.name());
            }
        }
        if (after != null
                && (before == null
                        || !samePlace
                        || !before.settings().equals(after.settings())
                        || !before.fields().equals(after.fields()))) {
            tell(samePlace ? Change.UPDATED : Change.CREATED, Target.TABLE, database.name(), after.name());
        }
    }

    private static Change change(@Nullable Object before, @Nullable Object after) {
        return before == null ? Change.CREATED : after == null ? Change.DROPPED : Change.UPDATED;
    }

    private void tell(Change change, Target target, String keyspace, String name) {
        listeners.forEach(listener -> listener.accept(new SchemaChange(change, target, keyspace, name)));
    }
}

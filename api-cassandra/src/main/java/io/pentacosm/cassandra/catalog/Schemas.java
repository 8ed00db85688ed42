package io.pentacosm.cassandra.catalog;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.error.CoreException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds keyspaces and tables. It never blocks. */
public final class Schemas {
    private final Account account;
    /** A definition is replaced whenever it changes, so its identity is a key that never goes stale. */
    private final Cache<ContainerDefinition, StoredTable> tables =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Cache<DatabaseDefinition, Keyspace> keyspaces =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    public Schemas(Account account) {
        this.account = account;
    }

    /** Rises with every change. */
    public long version() {
        return account.catalogVersion();
    }

    public Optional<Keyspace> findKeyspace(String name) {
        if (SystemTables.isSystem(name)) {
            return Optional.of(SystemTables.keyspace(name));
        }
        return Optional.ofNullable(account.findDatabase(name))
                .flatMap(database -> unlessDropped(database::definition))
                .map(found -> keyspaces.get(found, definition -> Keyspace.of(name, definition.settings())));
    }

    public Keyspace keyspace(String name) {
        return findKeyspace(name).orElseThrow(() -> {
            account.confirmAbsence();
            return invalid("Keyspace " + name + " does not exist");
        });
    }

    /** By name, the system's included. */
    public List<Keyspace> keyspaces() {
        return Stream.concat(
                        SystemTables.KEYSPACES.stream(),
                        account.databases().stream().flatMap(database -> unlessDropped(database::name).stream()))
                .distinct()
                .sorted()
                .flatMap(name -> findKeyspace(name).stream())
                .toList();
    }

    public Optional<StoredTable> findStored(String keyspace, String name) {
        if (SystemTables.isSystem(keyspace)) {
            throw CqlException.unauthorized("The keyspace " + keyspace + " cannot be changed");
        }
        return Optional.ofNullable(account.findContainer(keyspace, name))
                .flatMap(container -> stored(keyspace, container));
    }

    private Optional<StoredTable> stored(String keyspace, Container container) {
        return unlessDropped(container::definition)
                .map(found -> tables.get(found, definition -> StoredTable.of(keyspace, definition, container)));
    }

    public StoredTable stored(String keyspace, String name) {
        return findStored(keyspace, name)
                .orElseThrow(() -> noTable(keyspace(keyspace).name(), name));
    }

    static CqlException noTable(String keyspace, String name) {
        return invalid("Table " + keyspace + "." + name + " does not exist");
    }

    public List<StoredTable> storedIn(String keyspace) {
        return Optional.ofNullable(account.findDatabase(keyspace)).map(Database::containers).orElse(List.of()).stream()
                .flatMap(container -> stored(keyspace, container).stream())
                .sorted(Comparator.comparing(table -> table.table().name()))
                .toList();
    }

    /** By name. */
    public List<Table> tablesIn(String keyspace) {
        return SystemTables.isSystem(keyspace)
                ? SystemTables.tablesIn(keyspace)
                : Lists.transform(storedIn(keyspace), StoredTable::table);
    }

    private static <T> Optional<T> unlessDropped(Supplier<T> lookUp) {
        try {
            return Optional.of(lookUp.get());
        } catch (CoreException dropped) {
            return Optional.empty();
        }
    }
}

package io.pentacosm.core.catalog;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates, alters and drops databases and containers, and holds the rules for doing so. Every call blocks. */
public final class Definitions {
    public static final int MAX_SHARING_CONTAINERS = 25;
    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_INDEXES = 200;

    private final Catalog catalog;
    private final AccountSettings account;
    private final Extensions extensions;
    private final Consumer<ContainerDefinition> checkRules;

    /** The check throws if a definition's rules do not compile. */
    public Definitions(
            Catalog catalog, AccountSettings account, Extensions extensions, Consumer<ContainerDefinition> checkRules) {
        this.catalog = catalog;
        this.account = account;
        this.extensions = extensions;
        this.checkRules = checkRules;
    }

    public DatabaseDefinition createDatabase(String name, DatabaseSettings settings, boolean mayExist) {
        checkName(name);
        return catalog.edit(edit -> {
            DatabaseDefinition existing = catalog.database(name);
            if (existing != null && !mayExist) {
                throw new CoreException(
                        CoreException.Kind.ALREADY_EXISTS, "The database '" + name + "' already exists.");
            }
            return existing != null
                    ? existing
                    : edit.put(new DatabaseDefinition(
                            edit.newId(), name, settings, ticksAfter(0), units(settings.throughput())));
        });
    }

    public DatabaseDefinition alterDatabase(
            int id,
            UnaryOperator<DatabaseSettings> change,
            BiFunction<DatabaseSettings, ContainerSettings, ContainerSettings> follow) {
        return catalog.edit(edit -> {
            DatabaseDefinition old = catalog.requireDatabase(id);
            DatabaseSettings settings = change.apply(old.settings());
            if (old.settings().throughput() == null
                    ? settings.throughput() != null && !catalog.containers(id).isEmpty()
                    : settings.throughput() == null) {
                throw CoreException.invalid(
                        "A database's throughput cannot be removed, or added once it has containers.");
            }
            int highest = checkThroughput(settings.throughput(), old.highestUnits());
            for (ContainerDefinition container : catalog.containers(id)) {
                ContainerSettings followed = follow.apply(settings, container.settings());
                if (!followed.equals(container.settings())) {
                    edit.put(altered(container, followed));
                }
            }
            return edit.put(new DatabaseDefinition(id, old.name(), settings, ticksAfter(old.modifiedTicks()), highest));
        });
    }

    public DatabaseDefinition dropDatabase(int id) {
        return catalog.edit(edit -> {
            DatabaseDefinition database = catalog.requireDatabase(id);
            catalog.containers().stream()
                    .filter(container -> container.databaseId() == id)
                    .sorted(Comparator.comparingInt(ContainerDefinition::id))
                    .forEach(edit.droppedContainers::add);
            edit.droppedDatabases.add(database);
            return database;
        });
    }

    public ContainerDefinition createContainer(
            int databaseId, String name, Supplier<ContainerSettings> source, boolean mayExist) {
        checkName(name);
        return catalog.edit(edit -> {
            ContainerDefinition existing = catalog.container(databaseId, name);
            if (existing != null && !mayExist) {
                throw alreadyExists(name);
            }
            if (existing != null) {
                return existing;
            }
            ContainerSettings settings = source.get();
            checkRoomToShare(databaseId, settings);
            admitSchema(edit, databaseId, settings);
            return edit.put(fresh(edit.newId(), databaseId, name, settings));
        });
    }

    public ContainerDefinition createUnnamedContainer(int databaseId, ContainerSettings settings) {
        return catalog.edit(edit -> {
            checkRoomToShare(databaseId, settings);
            return edit.put(fresh(edit.newId(), databaseId, ContainerDefinition.UNNAMED, settings));
        });
    }

    public ContainerDefinition alterContainer(int id, UnaryOperator<ContainerSettings> change) {
        return update(id, old -> altered(old, change.apply(old.settings())));
    }

    /** Changes core's own state in a definition. */
    @CanIgnoreReturnValue
    public ContainerDefinition update(int id, UnaryOperator<ContainerDefinition> change) {
        return catalog.edit(edit -> {
            ContainerDefinition old = catalog.requireContainer(id);
            ContainerDefinition changed = change.apply(old);
            return changed.equals(old) ? old : edit.put(changed);
        });
    }

    public ContainerDefinition dropContainer(int id) {
        return catalog.edit(edit -> {
            ContainerDefinition container = catalog.requireContainer(id);
            edit.droppedContainers.add(container);
            return container;
        });
    }

    /** Leaves a container that has another name by now. */
    @CanIgnoreReturnValue
    public ContainerDefinition dropContainerIfNamed(int id, String name) {
        return catalog.edit(edit -> {
            ContainerDefinition container = catalog.requireContainer(id);
            if (container.name().equals(name)) {
                edit.droppedContainers.add(container);
            }
            return container;
        });
    }

    /** Leaves a container that holds an item. */
    @CanIgnoreReturnValue
    public ContainerDefinition dropEmptyContainer(int id, StoreReader store) {
        return catalog.edit(edit -> {
            ContainerDefinition container = catalog.requireContainer(id);
            if (container.shards().stream()
                    .allMatch(shard -> store.scan(shard, Space.ITEM.all(), false, 1)
                            .entries()
                            .isEmpty())) {
                edit.droppedContainers.add(container);
                edit.emptyShards.addAll(container.shards());
            }
            return container;
        });
    }

    /** Replaces the container by an empty one of the same name and settings. */
    public ContainerDefinition truncateContainer(int id) {
        return catalog.edit(edit -> {
            ContainerDefinition old = catalog.requireContainer(id);
            edit.droppedContainers.add(old);
            return edit.put(fresh(edit.newId(), old.databaseId(), old.name(), old.settings())
                    .withFields(old.fields()));
        });
    }

    public ContainerDefinition renameContainer(
            int id, int databaseId, String name, Predicate<ContainerSettings> mayReplace) {
        checkName(name);
        return catalog.edit(edit -> {
            ContainerDefinition old = catalog.requireContainer(id);
            ContainerDefinition target = catalog.container(databaseId, name);
            if (target != null && (target.id() == id || !mayReplace.test(target.settings()))) {
                throw alreadyExists(name);
            }
            if (target != null) {
                edit.droppedContainers.add(target);
            } else if (databaseId != old.databaseId() || !old.isNamed()) {
                checkRoomToShare(databaseId, old.settings());
            }
            admitSchema(edit, databaseId, old.settings());
            return edit.put(old.withName(databaseId, name));
        });
    }

    private void admitSchema(CatalogEdit edit, int databaseId, ContainerSettings container) {
        DatabaseDefinition old = catalog.requireDatabase(databaseId);
        DatabaseSettings settings = container.schema() == null
                ? old.settings()
                : extensions.schemas().compile(container.schema()).admitTo(old.settings());
        if (!settings.equals(old.settings())) {
            edit.put(new DatabaseDefinition(
                    databaseId, old.name(), settings, ticksAfter(old.modifiedTicks()), old.highestUnits()));
        }
    }

    private ContainerDefinition fresh(int id, int databaseId, String name, ContainerSettings settings) {
        KeyLayout keys = settings.keys();
        int units = units(settings.throughput());
        boolean oneShard = account.shards() == 1 || (keys.idIsPartition() && keys.order() == KeyLayout.Order.KEY);
        int shards = oneShard ? 1 : Math.max(account.shards(), Partitioning.needed(units));
        IndexSet indexes = IndexSet.EMPTY.reconciled(allIndexes(settings), true);
        return checked(new ContainerDefinition(
                id,
                databaseId,
                name,
                settings,
                ticksAfter(0),
                units,
                shards,
                Partitioning.initial(shards, units),
                indexes,
                Map.of()));
    }

    private ContainerDefinition altered(ContainerDefinition old, ContainerSettings settings) {
        ContainerSettings before = old.settings();
        if (!settings.keys().equals(before.keys()) || (settings.schema() == null) != (before.schema() == null)) {
            throw CoreException.invalid(
                    "A container's partition key cannot be changed. Copy it to a new container instead.");
        }
        if ((settings.throughput() == null) != (before.throughput() == null)
                && catalog.requireDatabase(old.databaseId()).settings().throughput() != null) {
            throw CoreException.invalid(
                    "A container cannot switch between shared and dedicated throughput. Copy it to a new container instead.");
        }
        IndexSet indexes = old.indexes();
        if (!settings.withThroughput(before.throughput())
                .withHistory(before.history())
                .equals(before)) {
            indexes = settings.expiry().equals(before.expiry())
                    ? indexes
                    : indexes.retiring(before.expiry(), account.clock().millis());
            indexes = indexes.reconciled(allIndexes(settings), false);
        }
        return checked(new ContainerDefinition(
                old.id(),
                old.databaseId(),
                old.name(),
                settings,
                ticksAfter(old.modifiedTicks()),
                checkThroughput(settings.throughput(), old.highestUnits()),
                old.shardCount(),
                Partitioning.grownFor(old.partitions(), units(settings.throughput())),
                indexes,
                old.fields()));
    }

    private List<IndexDefinition> allIndexes(ContainerSettings settings) {
        List<IndexDefinition> all = new ArrayList<>(settings.indexes());
        all.add(IndexDefinition.ofFields(IndexDefinition.EXPIRY, List.of()));
        if (!settings.keys().idIsPartition() || settings.keys().order() == KeyLayout.Order.HASH) {
            all.add(IndexDefinition.ascending(IndexDefinition.ID, FieldPath.ID));
        }
        all.addAll(extensions.standingIndexes());
        if (all.size() > MAX_INDEXES
                || all.stream().map(IndexDefinition::name).distinct().count() < all.size()) {
            throw CoreException.invalid(
                    "A container may have " + MAX_INDEXES + " indexes, each with a name of its own.");
        }
        return all;
    }

    private ContainerDefinition checked(ContainerDefinition container) {
        List<FieldPath> partition = container.settings().keys().partition();
        for (IndexDefinition index : container.settings().indexes()) {
            boolean holdsKey =
                    Lists.transform(index.fields(), IndexDefinition.Field::path).containsAll(partition);
            if (index.uniqueness().spansPartitions() && container.shardCount() > 1 && !holdsKey) {
                throw CoreException.invalid(
                        "The unique index '" + index.name() + "' must include the partition key " + partition + ".");
            }
        }
        checkRules.accept(container);
        return container;
    }

    private void checkRoomToShare(int databaseId, ContainerSettings settings) {
        if (catalog.requireDatabase(databaseId).settings().throughput() != null
                && settings.throughput() == null
                && catalog.containers(databaseId).stream()
                                .filter(other -> other.settings().throughput() == null)
                                .count()
                        >= MAX_SHARING_CONTAINERS) {
            throw CoreException.invalid("At most " + MAX_SHARING_CONTAINERS
                    + " containers can share a database's throughput. Give this one its own.");
        }
    }

    /** Returns the new highest throughput. */
    private static int checkThroughput(@Nullable Throughput throughput, int highestUnits) {
        int least = highestUnits / (throughput != null && throughput.autoscale() ? 10 : 100);
        if (throughput != null && throughput.units() < least) {
            throw CoreException.invalid(
                    "The throughput cannot go below %d RU/s, since it has been %d.".formatted(least, highestUnits));
        }
        return Math.max(highestUnits, units(throughput));
    }

    private static int units(@Nullable Throughput throughput) {
        return throughput == null ? 0 : throughput.units();
    }

    private long ticksAfter(long previous) {
        return Math.max(previous + 1, account.clock().millis() * Item.TICKS_PER_MILLI);
    }

    private static void checkName(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw CoreException.invalid("A name must be 1 to " + MAX_NAME_LENGTH + " characters long.");
        }
    }

    private static CoreException alreadyExists(String name) {
        return new CoreException(CoreException.Kind.ALREADY_EXISTS, "The container '" + name + "' already exists.");
    }
}

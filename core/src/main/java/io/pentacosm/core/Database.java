package io.pentacosm.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.error.CoreException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A handle on one database. Once that is dropped, every call fails as {@code DATABASE_NOT_FOUND}. */
public final class Database {
    private final Account account;
    private final int id;

    Database(Account account, int id) {
        this.account = account;
        this.id = id;
    }

    public int id() {
        return id;
    }

    public DatabaseDefinition definition() {
        return account.engine().catalog().requireDatabase(id);
    }

    public String name() {
        return definition().name();
    }

    /** In order of creation. */
    public List<Container> containers() {
        return account.engine().catalog().containers(id).stream()
                .map(this::handle)
                .toList();
    }

    /** The definitions of {@link #containers}, which a concurrent drop cannot disturb. */
    public List<ContainerDefinition> containerDefinitions() {
        return account.engine().catalog().containers(id);
    }

    /** A server that may have missed its making fails as {@code UNAVAILABLE} rather than say that there is none. */
    public @Nullable Container findContainer(String name) {
        ContainerDefinition definition = account.engine().catalog().container(id, name);
        return definition == null ? account.noContainer() : handle(definition);
    }

    public Container container(String name) {
        Container container = findContainer(name);
        if (container == null) {
            throw new CoreException(
                    CoreException.Kind.CONTAINER_NOT_FOUND,
                    "The container '" + name + "' does not exist in the database '" + name() + "'.");
        }
        return container;
    }

    @CanIgnoreReturnValue
    public Container createContainer(String name, ContainerSettings settings) {
        return createContainer(name, () -> settings);
    }

    /** For settings that rest on other definitions: none of those changes between asking for them and the commit. */
    @CanIgnoreReturnValue
    public Container createContainer(String name, Supplier<ContainerSettings> settings) {
        return handle(account.engine().definitions().createContainer(id, name, settings, false));
    }

    /**
     * Makes a container for a transaction: no look-up by name or listing shows it until it is renamed. It is dropped if
     * that has not happened within minutes.
     */
    public Container createUnnamedContainer(ContainerSettings settings) {
        return handle(account.engine().definitions().createUnnamedContainer(id, settings));
    }

    /** The container of this name, made with these settings if there is none. */
    @CanIgnoreReturnValue
    public Container ensureContainer(String name, ContainerSettings settings) {
        ContainerDefinition found = account.engine().catalog().container(id, name);
        return handle(
                found != null ? found : account.engine().definitions().createContainer(id, name, () -> settings, true));
    }

    /** Changes the settings atomically. The change may run again, and may refuse by throwing. */
    @CanIgnoreReturnValue
    public DatabaseDefinition alter(UnaryOperator<DatabaseSettings> change) {
        return alter(change, (database, container) -> container);
    }

    /** As {@link #alter(UnaryOperator)}, and in the same commit brings each container in line with the new settings. */
    @CanIgnoreReturnValue
    public DatabaseDefinition alter(
            UnaryOperator<DatabaseSettings> change,
            BiFunction<DatabaseSettings, ContainerSettings, ContainerSettings> follow) {
        return account.engine().definitions().alterDatabase(id, change, follow);
    }

    /** Drops it with its containers. */
    public void drop() {
        account.engine().definitions().dropDatabase(id);
    }

    public Resources resources(String kind) {
        return new Resources(account.engine().store(), id, kind);
    }

    private Container handle(ContainerDefinition definition) {
        return new Container(account, definition.id());
    }
}

package io.pentacosm.nosql.route;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.nosql.mapping.CatalogNames;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import org.jspecify.annotations.Nullable;

/** Finds what a path leads through, by name or by rid. Each method gives null for what does not exist. */
public final class Lookup {
    private Lookup() {}

    public static @Nullable Database database(Account account, ResourcePath path) {
        String name = path.name(ResourceType.DATABASE);
        Database found = path.byRid()
                ? account.findDatabase((int) Rid.numberOf(name))
                : account.findDatabase(CatalogNames.stored(name));
        if (found == null) {
            account.confirmAbsence();
        }
        return found;
    }

    public static @Nullable Container container(Account account, ResourcePath path) {
        Database database = database(account, path);
        String name = path.name(ResourceType.CONTAINER);
        if (database == null || !path.byRid()) {
            return database == null ? null : database.findContainer(CatalogNames.stored(name));
        }
        Container found = account.findContainer((int) Rid.numberOf(name));
        if (found == null) {
            account.confirmAbsence();
        }
        return found != null && found.definition().databaseId() == database.id() && hasRid(found, name) ? found : null;
    }

    /** The item of the container that has this rid. */
    public static @Nullable Item item(Container container, ItemReader reader, String rid) {
        long number = Rid.numberOf(rid);
        Rid expected = SystemFields.rid(container.definition()).child(ResourceType.ITEM, number);
        return expected.toString().equals(rid) ? reader.getByNumber(number) : null;
    }

    static boolean hasRid(Container container, String rid) {
        return SystemFields.rid(container.definition()).toString().equals(rid);
    }
}

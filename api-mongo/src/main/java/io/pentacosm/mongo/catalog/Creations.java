package io.pentacosm.mongo.catalog;

import io.pentacosm.core.Container;
import io.pentacosm.core.error.CoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The collections that one transaction has made, or shares with the transaction that made them. The catalog takes no
 * part in transactions, so they exist at once and are dropped if all those transactions abort and nobody else has used
 * them.
 */
public final class Creations {
    private static final Logger LOG = LoggerFactory.getLogger(Creations.class);

    /** The collections that no commit, and no command outside a transaction, has asked for yet. */
    static final class Pending {
        private final Map<Namespace, Provisional> collections = new ConcurrentHashMap<>();

        private volatile boolean joining;

        /** Makes the collection permanent. If it is being dropped, waits for that. */
        void keep(Namespace namespace) {
            if (joining || collections.containsKey(namespace)) {
                synchronized (this) {
                    collections.remove(namespace);
                }
            }
        }

        private synchronized @Nullable Provisional join(
                Namespace namespace, Creations user, Supplier<@Nullable Container> makeIfAbsent) {
            joining = true;
            try {
                Container made = makeIfAbsent.get();
                if (made != null) {
                    collections.put(namespace, new Provisional(this, namespace, made, new HashSet<>()));
                }
            } finally {
                joining = false;
            }
            Provisional collection = collections.get(namespace);
            return collection != null && collection.users().add(user) ? collection : null;
        }

        private synchronized void leave(Provisional collection, Creations user, boolean committed) {
            collection.users().remove(user);
            if (!collection.equals(collections.get(collection.namespace()))) {
                return;
            }
            try {
                if (!committed && collection.users().isEmpty()) {
                    collection.dropIfUnused();
                }
            } finally {
                if (committed || collection.users().isEmpty()) {
                    collections.remove(collection.namespace());
                }
            }
        }
    }

    private record Provisional(Pending pending, Namespace namespace, Container container, Set<Creations> users) {
        void dropIfUnused() {
            try {
                if (namespace.equals(new Namespace(container.database().name(), container.name()))) {
                    container.dropIfEmpty();
                }
            } catch (CoreException failure) {
                LOG.debug("Could not drop {} after its transaction was aborted", namespace, failure);
            }
        }
    }

    private final List<Provisional> joined = new ArrayList<>();

    /** {@code makeIfAbsent} gives the container only if it has just made it. */
    void use(Pending pending, Namespace namespace, boolean exists, Supplier<@Nullable Container> makeIfAbsent) {
        if (!exists || pending.collections.containsKey(namespace)) {
            Provisional collection = pending.join(namespace, this, makeIfAbsent);
            if (collection != null) {
                joined.add(collection);
            }
        }
    }

    boolean includes(Container container) {
        return joined.stream().anyMatch(collection -> collection.container().id() == container.id());
    }

    public boolean isEmpty() {
        return joined.isEmpty();
    }

    /** Keeps the collections or gives them up, when the transaction ends. Blocks, unless there are none. */
    public void settle(boolean committed) {
        joined.forEach(collection -> collection.pending().leave(collection, this, committed));
    }
}

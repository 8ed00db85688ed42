package io.pentacosm.core.catalog;

import org.jspecify.annotations.Nullable;

/** Hears of catalog changes, whichever API or server made them. Null is absent. Listeners must not block. */
public interface CatalogListener {
    default void databaseChanged(@Nullable DatabaseDefinition before, @Nullable DatabaseDefinition after) {}

    /** When a database is dropped, its containers are reported first. The database is the one that held or holds it. */
    default void containerChanged(
            DatabaseDefinition database, @Nullable ContainerDefinition before, @Nullable ContainerDefinition after) {}
}

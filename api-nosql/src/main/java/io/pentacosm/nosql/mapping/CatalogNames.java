package io.pentacosm.nosql.mapping;

import io.pentacosm.core.mapping.Escapes;

/** The ids of databases and containers. Other APIs allow names that cannot be a segment of a path, so those are escaped. */
public final class CatalogNames {
    private CatalogNames() {}

    public static String shown(String name) {
        return Escapes.URL_SEGMENT.escape(name);
    }

    public static String stored(String id) {
        return Escapes.URL_SEGMENT.unescape(id);
    }
}

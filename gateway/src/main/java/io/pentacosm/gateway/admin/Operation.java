package io.pentacosm.gateway.admin;

import io.pentacosm.core.host.Access;
import java.util.Locale;

/** The operations under {@code /_admin/}, and the key that each needs. */
public enum Operation {
    CONNECTIONS(Access.READ_ONLY),
    CATALOG(Access.READ_ONLY),
    PARTITIONS(Access.READ_ONLY),
    VIEWS(Access.READ_ONLY),
    NEIGHBOURS(Access.READ_ONLY),
    EXPORT(Access.READ_ONLY),
    CHECK(Access.READ_ONLY),
    COPY_PROGRESS(Access.READ_ONLY),
    /** A backup holds the NoSQL API's users and permissions, which the read-only key may not see. */
    BACKUP(Access.READ_WRITE),
    COPY(Access.READ_WRITE),
    CREATE(Access.READ_WRITE),
    BEGIN_IMPORT(Access.READ_WRITE),
    IMPORT(Access.READ_WRITE);

    public static final String PREFIX = "/_admin/";

    private final Access needs;

    Operation(Access needs) {
        this.needs = needs;
    }

    public String path() {
        return PREFIX + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isAllowedWith(Access access) {
        return needs == Access.READ_ONLY || access == Access.READ_WRITE;
    }
}

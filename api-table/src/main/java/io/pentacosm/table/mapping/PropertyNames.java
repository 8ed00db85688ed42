package io.pentacosm.table.mapping;

import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.wire.EntityPayload;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names under which stored fields show. One that the protocol would take for its own gains a tilde: {@code
 * ~Timestamp}, {@code ~odata.etag}, {@code size@~odata.type}.
 */
final class PropertyNames {
    private static final ReservedNames RESERVED = new ReservedNames(name -> name.equals(Entity.PARTITION_KEY)
            || name.equals(Entity.ROW_KEY)
            || name.equals(Entity.TIMESTAMP)
            || name.startsWith(EntityPayload.ODATA_PREFIX));
    private static final Pattern ANNOTATION = Pattern.compile("@(~*+odata\\.type)");
    private static final Pattern ESCAPED_ANNOTATION = Pattern.compile("@~(~*+odata\\.type)");

    private PropertyNames() {}

    static String shown(String stored) {
        return RESERVED.shown(
                stored.indexOf('@') < 0 ? stored : ANNOTATION.matcher(stored).replaceAll("@~$1"));
    }

    /** The stored field that shows under this name, or null if none can. */
    static @Nullable String stored(String shown) {
        if (shown.indexOf('@') < 0) {
            return RESERVED.stored(shown);
        }
        return shown.contains(EntityPayload.TYPE_SUFFIX)
                ? null
                : RESERVED.stored(ESCAPED_ANNOTATION.matcher(shown).replaceAll("@$1"));
    }
}

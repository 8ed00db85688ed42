package io.pentacosm.table.mapping;

import com.google.common.base.CharMatcher;
import io.pentacosm.core.mapping.Escapes;
import io.pentacosm.core.mapping.ReservedNames;
import org.jspecify.annotations.Nullable;

/** The names under which containers show as tables. Those that a path could not hold are escaped with tildes. */
public final class TableNames {
    private static final CharMatcher FORBIDDEN = CharMatcher.anyOf("/\\#?(").or(CharMatcher.javaIsoControl());
    private static final Escapes ESCAPES = new Escapes(c -> FORBIDDEN.matches((char) c), true);
    private static final ReservedNames RESERVED = ReservedNames.of("Tables", "$batch");

    private TableNames() {}

    public static String shown(String container) {
        return RESERVED.shown(ESCAPES.escape(container));
    }

    /** The container that shows under this name, or null if none can. */
    public static @Nullable String stored(String table) {
        String escaped = RESERVED.stored(table);
        return escaped == null || FORBIDDEN.matchesAnyOf(escaped) ? null : ESCAPES.unescape(escaped);
    }
}

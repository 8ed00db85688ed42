package io.pentacosm.core.mapping;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps users' fields apart from the names that a view reserves: {@code id} shows as {@code ~id}, and that as {@code ~~id}. */
public record ReservedNames(Predicate<String> reserved) {
    public static ReservedNames of(String... names) {
        return new ReservedNames(Set.of(names)::contains);
    }

    /** The name under which the view shows a stored field. */
    public String shown(String stored) {
        return reserved.test(withoutTildes(stored)) ? "~" + stored : stored;
    }

    /** The stored field that the view shows under this name, or null if the name is one of the view's own. */
    public @Nullable String stored(String shown) {
        if (!reserved.test(withoutTildes(shown))) {
            return shown;
        }
        return shown.startsWith("~") ? shown.substring(1) : null;
    }

    static String withoutTildes(String text) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == '~') {
            start++;
        }
        return text.substring(start);
    }
}

package io.pentacosm.gremlin.graph;

import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Ids are text. A number, a UUID or an element stands for the text of its id. */
public final class Ids {
    private Ids() {}

    /** Null for what can be no id. */
    public static @Nullable String text(@Nullable Object id) {
        if (id instanceof Element element) {
            return text(element.id());
        }
        return id instanceof String || id instanceof Number || id instanceof UUID ? id.toString() : null;
    }
}

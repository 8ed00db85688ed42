package io.pentacosm.gremlin.graph;

import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.mapping.Fields;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** TinkerPop's alternating keys and values, sorted into the id, the label and the properties. */
record KeyValues(@Nullable String id, String label, List<Pair> properties) {
    record Pair(String key, @Nullable Object value) {}

    /** For a new vertex or edge, where Cosmos DB also takes the text keys {@code id} and {@code label}. */
    static KeyValues ofElement(@Nullable Object[] keyValues) {
        return of(keyValues, true);
    }

    static KeyValues ofProperty(@Nullable Object[] keyValues) {
        return of(keyValues, false);
    }

    private static KeyValues of(@Nullable Object[] keyValues, boolean element) {
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        String id = null;
        String label = Vertex.DEFAULT_LABEL;
        List<Pair> properties = new ArrayList<>();
        for (int i = 0; i < keyValues.length; i += 2) {
            Object key = keyValues[i];
            Object value = keyValues[i + 1];
            if (key == T.id || (element && Fields.ID.equals(key))) {
                id = newId(value, id);
            } else if ((key == T.label || (element && Fields.LABEL.equals(key))) && value instanceof String text) {
                label = newLabel(text, label);
            } else if (key instanceof String name) {
                ItemElement.checkKey(name);
                properties.add(new Pair(name, value));
            } else {
                throw GremlinException.cannotRun("T." + key + " cannot be set to " + value + ".");
            }
        }
        ElementHelper.validateLabel(label);
        return new KeyValues(id, label, properties);
    }

    /** addV() passes the default label even if a property() step then gives one. */
    private static String newLabel(String label, String earlier) {
        if (label.equals(Vertex.DEFAULT_LABEL)) {
            return earlier;
        }
        if (!earlier.equals(Vertex.DEFAULT_LABEL) && !earlier.equals(label)) {
            throw GremlinException.cannotRun("The label is given twice, as '" + earlier + "' and '" + label + "'.");
        }
        return label;
    }

    private static String newId(@Nullable Object value, @Nullable String earlier) {
        String id = Ids.text(value);
        if (id == null) {
            throw GremlinException.cannotRun("An id must be text, a number or a UUID.");
        }
        if (earlier != null && !earlier.equals(id)) {
            throw GremlinException.cannotRun("The id is given twice, as '" + earlier + "' and '" + id + "'.");
        }
        return id;
    }
}

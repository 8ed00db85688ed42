package io.pentacosm.gremlin.graph;

import com.google.common.collect.Iterables;
import io.pentacosm.gremlin.mapping.PropertyEntry;
import io.pentacosm.gremlin.mapping.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** One value of a vertex's property. */
final class ItemVertexProperty<V> implements VertexProperty<V> {
    private final ItemVertex vertex;
    private final String key;
    private final PropertyEntry entry;

    ItemVertexProperty(ItemVertex vertex, String key, PropertyEntry entry) {
        this.vertex = vertex;
        this.key = key;
        this.entry = entry;
    }

    @Override
    public String id() {
        return entry.id();
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    @SuppressWarnings("unchecked") // TinkerPop lets the caller say what type a value has.
    public @Nullable V value() {
        return (V) Values.shown(entry.value());
    }

    @Override
    public boolean isPresent() {
        return true;
    }

    @Override
    public Vertex element() {
        return vertex;
    }

    @Override
    public <U> Iterator<Property<U>> properties(String... keys) {
        // The meta-properties may have changed through another reference.
        BsonDocument meta = vertex.node().changed
                ? Iterables.tryFind(vertex.data().entries(key), this::isThis)
                        .or(entry)
                        .meta()
                : entry.meta();
        List<Property<U>> properties = new ArrayList<>();
        for (String name : keys != null && keys.length == 0 ? meta.keySet() : ItemElement.named(keys)) {
            BsonValue value = meta.get(name);
            if (value != null && !value.isNull()) {
                properties.add(new BareProperty<>(this, name, value));
            }
        }
        return properties.iterator();
    }

    @Override
    public <U> Property<U> property(String metaKey, @Nullable U value) {
        vertex.admit(metaKey, value);
        List<PropertyEntry> entries = new ArrayList<>(vertex.data().entries(key));
        entries.replaceAll(each -> isThis(each) ? each.withMeta(metaKey, value) : each);
        vertex.put(key, entries);
        return property(metaKey);
    }

    @Override
    public void remove() {
        List<PropertyEntry> entries = new ArrayList<>(vertex.data().entries(key));
        if (!vertex.node().removed && entries.removeIf(this::isThis)) {
            vertex.put(key, entries);
        }
    }

    /** The id alone will not do, as a bare value inherits the id of the one that it replaced. */
    private boolean isThis(PropertyEntry other) {
        return other.id().equals(entry.id()) && other.value().equals(entry.value());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return ElementHelper.areEqual(this, other)
                && (!(other instanceof ItemVertexProperty<?> property)
                        || (vertex.equals(property.vertex) && key.equals(property.key) && isThis(property.entry)));
    }

    @Override
    public int hashCode() {
        return ElementHelper.hashCode((Element) this);
    }

    @Override
    public String toString() {
        return StringFactory.propertyString(this);
    }
}

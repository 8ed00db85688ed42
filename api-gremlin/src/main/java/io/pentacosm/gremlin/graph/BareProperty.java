package io.pentacosm.gremlin.graph;

import io.pentacosm.gremlin.mapping.Values;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A property that is only a key and a value: an edge's, or a meta-property. */
final class BareProperty<V> implements Property<V> {
    private final Element element;
    private final String key;
    private final BsonValue value;

    BareProperty(Element element, String key, BsonValue value) {
        this.element = element;
        this.key = key;
        this.value = value;
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    @SuppressWarnings("unchecked") // TinkerPop lets the caller say what type a value has.
    public @Nullable V value() {
        return (V) Values.shown(value);
    }

    @Override
    public boolean isPresent() {
        return true;
    }

    @Override
    public Element element() {
        return element;
    }

    @Override
    public void remove() {
        element.property(key, null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return ElementHelper.areEqual(this, other);
    }

    @Override
    public int hashCode() {
        return ElementHelper.hashCode(this);
    }

    @Override
    public String toString() {
        return StringFactory.propertyString(this);
    }
}

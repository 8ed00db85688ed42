package io.pentacosm.nosql.query;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * An item's view that is built only as far as it is read, since a filter rejects most items on one or two fields. It is
 * for reading only.
 */
final class LazyView extends BsonDocument {
    private static final long serialVersionUID = 1L;

    private final transient Function<String, @Nullable BsonValue> field;
    private final transient Supplier<BsonDocument> build;
    private transient @Nullable BsonDocument whole;

    /** A join, or a filter on several properties of one object, reads the same field again and again. */
    private transient String lastName = "";

    private transient @Nullable BsonValue lastValue;

    LazyView(Function<String, @Nullable BsonValue> field, Supplier<BsonDocument> build) {
        this.field = field;
        this.build = build;
    }

    private BsonDocument whole() {
        if (whole == null) {
            whole = build.get();
        }
        return whole;
    }

    @Override
    public @Nullable BsonValue get(Object key) {
        if (!(key instanceof String name)) {
            return null;
        }
        if (lastValue == null || !name.equals(lastName)) {
            lastName = name;
            lastValue = field.apply(name);
        }
        return lastValue;
    }

    @Override
    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    @Override
    public boolean containsValue(Object value) {
        return whole().containsValue(value);
    }

    @Override
    public int size() {
        return whole().size();
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    @Override
    public Set<String> keySet() {
        return whole().keySet();
    }

    @Override
    public Collection<BsonValue> values() {
        return whole().values();
    }

    @Override
    public Set<Map.Entry<String, BsonValue>> entrySet() {
        return whole().entrySet();
    }
}

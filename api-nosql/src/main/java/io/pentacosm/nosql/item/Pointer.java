package io.pentacosm.nosql.item;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The path of a patch operation, a JSON Pointer, and the changes that can be made where it points. */
record Pointer(String text, List<String> steps) {
    private static final String PAST_THE_END = "-";

    static Pointer parse(String text) {
        if (!text.startsWith("/") || text.length() == 1) {
            throw NoSqlException.badRequest("The patch path '" + text + "' must start with '/' and name a property.");
        }
        List<String> steps = Splitter.on('/')
                .splitToStream(text.substring(1))
                .map(step -> step.replace("~1", "/").replace("~0", "~"))
                .toList();
        if (SystemFields.RESERVED.stored(steps.get(0)) == null) {
            throw NoSqlException.badRequest("The system property '" + steps.get(0) + "' cannot be patched.");
        }
        return new Pointer(text, steps);
    }

    boolean liesBelow(Pointer other) {
        return steps.size() > other.steps.size()
                && steps.subList(0, other.steps.size()).equals(other.steps);
    }

    /** Null if the parent exists and the value does not. */
    @Nullable
    BsonValue find(BsonDocument root) {
        return child(parent(root), last());
    }

    /** Sets a property, or inserts an element before the one at the index. */
    void add(BsonDocument root, BsonValue value) {
        BsonValue parent = parent(root);
        if (parent instanceof BsonArray array) {
            array.add(insertionIndex(array), value);
        } else {
            parent.asDocument().put(last(), value);
        }
    }

    /** As {@link #add}, but an element that is there is overwritten. */
    void set(BsonDocument root, BsonValue value) {
        if (parent(root) instanceof BsonArray array && insertionIndex(array) < array.size()) {
            array.set(insertionIndex(array), value);
        } else {
            add(root, value);
        }
    }

    void replace(BsonDocument root, BsonValue value) {
        require(root);
        set(root, value);
    }

    @CanIgnoreReturnValue
    BsonValue remove(BsonDocument root) {
        BsonValue removed = require(root);
        BsonValue parent = parent(root);
        if (parent instanceof BsonArray array) {
            array.remove(insertionIndex(array));
        } else {
            parent.asDocument().remove(last());
        }
        return removed;
    }

    @CanIgnoreReturnValue
    private BsonValue require(BsonDocument root) {
        BsonValue value = find(root);
        if (value == null) {
            throw NoSqlException.badRequest("The patch path " + this + " names a value that does not exist.");
        }
        return value;
    }

    private BsonValue parent(BsonDocument root) {
        BsonValue parent = root;
        for (String step : steps.subList(0, steps.size() - 1)) {
            parent = child(parent, step);
            if (parent == null || !(parent.isDocument() || parent.isArray())) {
                throw NoSqlException.badRequest(
                        "The patch path " + this + " leads through '" + step + "', which is no object or array.");
            }
        }
        return parent;
    }

    private static @Nullable BsonValue child(BsonValue parent, String step) {
        if (parent instanceof BsonArray array) {
            Integer index = Ints.tryParse(step);
            return index != null && index >= 0 && index < array.size() ? array.get(index) : null;
        }
        return parent.asDocument().get(step);
    }

    private int insertionIndex(BsonArray array) {
        Integer index = last().equals(PAST_THE_END) ? Integer.valueOf(array.size()) : Ints.tryParse(last());
        if (index == null || index < 0 || index > array.size()) {
            throw NoSqlException.badRequest("The patch path " + this + " names no place in its array.");
        }
        return index;
    }

    private String last() {
        return Iterables.getLast(steps);
    }

    @Override
    public String toString() {
        return "'" + text + "'";
    }
}

package io.pentacosm.core.value;

import io.pentacosm.core.error.CoreException;
import java.util.List;
import java.util.Locale;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Where a key part or an indexed value comes from: a path of stored field names in the body, or the envelope. */
public record FieldPath(Source source, List<String> names) {
    /** The item's id. An id of several parts is an array of them. */
    public static final FieldPath ID = new FieldPath(Source.ID, List.of());

    /** The item's modified time, as a number of whole seconds since 1970. */
    public static final FieldPath MODIFIED = new FieldPath(Source.MODIFIED, List.of());

    /** The part of an item that a path reads. */
    public enum Source {
        BODY,
        ID,
        MODIFIED
    }

    public FieldPath {
        names = List.copyOf(names);
    }

    public static FieldPath of(String... names) {
        return of(List.of(names));
    }

    public static FieldPath of(List<String> names) {
        return new FieldPath(Source.BODY, names);
    }

    /** The value at this path of the body, following documents only. */
    public @Nullable BsonValue find(BsonDocument body) {
        BsonValue value = body;
        for (String name : names) {
            if (!(value instanceof BsonDocument document)) {
                return null;
            }
            value = Documents.get(document, name);
        }
        return value;
    }

    /** A copy of the body with the value at this path. Refuses to replace anything on the way that is no document. */
    public BsonDocument with(BsonDocument body, BsonValue value) {
        return with(body, 0, value);
    }

    private BsonDocument with(BsonDocument parent, int depth, BsonValue value) {
        BsonDocument copy = Documents.fields(parent);
        String name = names.get(depth);
        if (depth == names.size() - 1) {
            return copy.append(name, value);
        }
        if (!(copy.get(name, new BsonDocument()) instanceof BsonDocument child)) {
            throw CoreException.invalid("The field '" + name + "' must be an object, since it holds " + this + ".");
        }
        return copy.append(name, with(child, depth + 1, value));
    }

    @Override
    public String toString() {
        return source == Source.BODY
                ? "/" + String.join("/", names)
                : source.name().toLowerCase(Locale.ROOT);
    }
}

package io.pentacosm.mongo.value;

import static io.pentacosm.mongo.error.ErrorCode.OVERFLOW;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.error.MongoError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A dotted path, such as {@code address.city} or {@code tags.0}. */
public record DottedPath(List<String> parts) {
    public static final DottedPath ID = of(Values.ID);
    public static final int MAX_PARTS = 200;

    private static final Set<String> REFERENCE_FIELDS = Set.of("$id", "$ref", "$db");

    public DottedPath {
        parts = List.copyOf(parts);
    }

    /** Splits at dots and checks only the length, as filters and updates do. */
    public static DottedPath of(String dotted) {
        List<String> parts =
                dotted.indexOf('.') < 0 ? List.of(dotted) : Splitter.on('.').splitToList(dotted);
        if (parts.size() > MAX_PARTS) {
            throw OVERFLOW.error("FieldPath is too long");
        }
        return new DottedPath(parts);
    }

    /** A path as projections, sorts and expressions take it: no part is empty or starts with a dollar sign. */
    public static DottedPath checked(String dotted) {
        if (dotted.isEmpty()) {
            throw MongoError.at(40352, "FieldPath cannot be constructed with empty string");
        }
        if (dotted.endsWith(".")) {
            throw MongoError.at(40353, "FieldPath must not end with a '.'.");
        }
        DottedPath path = of(dotted);
        path.parts.forEach(DottedPath::checkName);
        return path;
    }

    /** Refuses a name that cannot be one part of a {@link #checked} path. */
    public static void checkName(String name) {
        if (name.isEmpty()) {
            throw MongoError.at(15998, "FieldPath field names may not be empty strings.");
        }
        if (isOperator(name)) {
            throw MongoError.at(16410, "FieldPath field names may not start with '$', given '" + name + "'.");
        }
        if (name.indexOf('\0') >= 0) {
            throw MongoError.at(16411, "FieldPath field names may not contain a null byte.");
        }
        if (name.indexOf('.') >= 0) {
            throw MongoError.at(16412, "FieldPath field names may not contain '.', given '" + name + "'.");
        }
    }

    /** Whether the name starts with a dollar sign, and is not one of the three fields of a DBRef. */
    public static boolean isOperator(String name) {
        return name.startsWith("$") && !REFERENCE_FIELDS.contains(name);
    }

    /** The array position that a part spells, or -1. */
    public static int position(String part) {
        if (part.isEmpty()
                || part.charAt(0) < '0'
                || part.charAt(0) > '9'
                || (part.charAt(0) == '0' && part.length() > 1)) {
            return -1;
        }
        return requireNonNullElse(Ints.tryParse(part), -1);
    }

    /** The field of a document or the element of an array that one part names. */
    public static @Nullable BsonValue step(@Nullable BsonValue parent, String part) {
        if (parent instanceof BsonArray array) {
            int position = position(part);
            return position >= 0 && position < array.size() ? array.get(position) : null;
        }
        return parent instanceof BsonDocument document ? Documents.get(document, part) : null;
    }

    public int length() {
        return parts.size();
    }

    public String part(int index) {
        return parts.get(index);
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    public DottedPath prefix(int length) {
        return new DottedPath(parts.subList(0, length));
    }

    public DottedPath child(String name) {
        return concat(new DottedPath(List.of(name)));
    }

    public DottedPath concat(DottedPath rest) {
        return new DottedPath(
                ImmutableList.<String>builder().addAll(parts).addAll(rest.parts).build());
    }

    /** Whether the other path is this one or lies below it. */
    public boolean isPrefixOf(DottedPath other) {
        return other.length() >= length() && other.parts.subList(0, length()).equals(parts);
    }

    /** Whether a part after the first could name an array position. */
    public boolean hasPositions() {
        return parts.stream().skip(1).anyMatch(part -> position(part) >= 0);
    }

    public boolean overlaps(DottedPath other) {
        return isPrefixOf(other) || other.isPrefixOf(this);
    }

    /** The one value at this path, where numeric parts pick array elements and no array is searched. */
    public @Nullable BsonValue get(BsonDocument document) {
        BsonValue value = document;
        for (String part : parts) {
            value = step(value, part);
        }
        return value;
    }

    /** Every value at this path, searching arrays on the way. */
    public List<BsonValue> reach(BsonDocument document) {
        List<BsonValue> found = new ArrayList<>();
        reach(document, 0, found);
        return found;
    }

    /** As {@link #reach}, but an array at the end gives its elements, as it does to {@code distinct}. */
    public List<BsonValue> collect(BsonDocument document) {
        return reach(document).stream()
                .flatMap(value -> value instanceof BsonArray array ? array.stream() : Stream.of(value))
                .toList();
    }

    private void reach(@Nullable BsonValue value, int depth, List<BsonValue> found) {
        if (value == null) {
            return;
        }
        if (depth == length()) {
            found.add(value);
        } else if (value instanceof BsonArray array && position(part(depth)) < 0) {
            array.stream().filter(BsonValue::isDocument).forEach(element -> reach(element, depth, found));
        } else {
            reach(step(value, part(depth)), depth + 1, found);
        }
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}

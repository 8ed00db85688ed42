package io.pentacosm.mongo.update;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static io.pentacosm.mongo.error.ErrorCode.QUERY_FEATURE_NOT_ALLOWED;

import com.google.common.collect.Iterables;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The positional operators {@code $}, {@code $[]} and {@code $[name]}, and the filters that the names refer to. */
final class ArrayFilters {
    private static final Pattern NAME = Pattern.compile("[a-z][a-zA-Z0-9]*");

    private final Map<String, Filter> filters = new HashMap<>();

    ArrayFilters(List<BsonDocument> sources, QueryContext context) {
        for (BsonDocument source : sources) {
            Filter filter = Filter.parse(source, context);
            String name = nameIn(filter);
            if (filters.put(name, filter) != null) {
                throw FAILED_TO_PARSE.error("Found multiple array filters with the same top-level field name " + name);
            }
        }
    }

    private static String nameIn(Filter filter) {
        Set<String> names = new TreeSet<>();
        filter.descendants().forEach(clause -> {
            if (clause instanceof Filter.Field field) {
                names.add(field.path().part(0));
            } else if (clause instanceof Filter.Text) {
                throw BAD_VALUE.error("$text is not allowed in an array filter");
            } else if (clause instanceof Filter.Whole whole) {
                throw QUERY_FEATURE_NOT_ALLOWED.error(whole.operator() + " is not allowed in an array filter");
            }
        });
        if (names.size() != 1) {
            throw FAILED_TO_PARSE.error(
                    "Error parsing array filter: Expected a single top-level field name, found " + names);
        }
        String name = Iterables.getOnlyElement(names);
        if (!NAME.matcher(name).matches()) {
            throw BAD_VALUE.error(
                    "The top-level field name must be an alphanumeric string beginning with a lowercase letter, found '"
                            + name + "'");
        }
        return name;
    }

    static boolean isPositional(String part) {
        return part.equals("$") || nameOf(part) != null;
    }

    private static @Nullable String nameOf(String part) {
        return part.startsWith("$[") && part.endsWith("]") ? part.substring(2, part.length() - 1) : null;
    }

    /** Checks that the paths use the operators properly, and that names and filters pair up. */
    void checkUses(List<DottedPath> paths) {
        Set<String> unused = new TreeSet<>(filters.keySet());
        for (DottedPath path : paths) {
            if (isPositional(path.part(0))) {
                throw BAD_VALUE.error("Cannot have a positional element in the first position in path '" + path + "'");
            }
            if (Collections.frequency(path.parts(), "$") > 1) {
                throw BAD_VALUE.error("Too many positional (i.e. '$') elements found in path '" + path + "'");
            }
            for (String part : path.parts()) {
                String name = nameOf(part);
                if (name != null && !name.isEmpty()) {
                    if (!filters.containsKey(name)) {
                        throw BAD_VALUE.error(
                                "No array filter found for identifier '" + name + "' in path '" + path + "'");
                    }
                    unused.remove(name);
                }
            }
        }
        if (!unused.isEmpty()) {
            throw FAILED_TO_PARSE.error(
                    "The array filter for identifier '" + unused.iterator().next() + "' was not used in the update");
        }
    }

    /** The plain paths that a path stands for in this document. */
    List<DottedPath> resolve(DottedPath path, BsonDocument document, IntSupplier matchedPosition) {
        if (path.parts().stream().noneMatch(ArrayFilters::isPositional)) {
            return List.of(path);
        }
        List<DottedPath> resolved = List.of(path.prefix(0));
        for (String part : path.parts()) {
            resolved = resolved.stream()
                    .flatMap(parent ->
                            parts(parent, part, document, matchedPosition).map(parent::child))
                    .toList();
        }
        return resolved;
    }

    private Stream<String> parts(DottedPath parent, String part, BsonDocument document, IntSupplier matchedPosition) {
        if (part.equals("$")) {
            int position = matchedPosition.getAsInt();
            if (position < 0) {
                throw BAD_VALUE.error("The positional operator did not find the match needed from the query.");
            }
            return Stream.of(Integer.toString(position));
        }
        String name = nameOf(part);
        if (name == null) {
            return Stream.of(part);
        }
        BsonValue value = parent.get(document);
        if (value == null) {
            throw BAD_VALUE.error(
                    "The path '" + parent + "' must exist in the document in order to apply array updates.");
        }
        if (!(value instanceof BsonArray array)) {
            throw BAD_VALUE.error(
                    "Cannot apply array updates to non-array element " + parent + ": " + Values.quote(value));
        }
        Filter filter = filters.getOrDefault(name, Filter.all());
        return IntStream.range(0, array.size())
                .filter(position -> filter.matches(new BsonDocument(name, array.get(position))))
                .mapToObj(Integer::toString);
    }
}

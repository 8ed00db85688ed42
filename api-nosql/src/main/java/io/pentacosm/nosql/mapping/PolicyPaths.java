package io.pentacosm.nosql.mapping;

import static io.pentacosm.nosql.mapping.SystemFields.RESERVED;

import com.google.common.base.CharMatcher;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths of a container's definition, such as {@code /address/"zip code"}, and the stored fields they name. */
public final class PolicyPaths {
    private static final Pattern STEP = Pattern.compile("/(?:\"([^\"]*+)\"|'([^']*+)'|([^/\"'][^/]*+))");
    private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf("/\"'*?[").or(CharMatcher.whitespace());

    /** One step of a path. Only a step without quotes can be a wildcard. */
    public record Step(String name, boolean quoted) {
        public boolean is(String wildcard) {
            return !quoted && name.equals(wildcard);
        }
    }

    private PolicyPaths() {}

    public static List<Step> steps(String path) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 0; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw invalid(path);
            }
            String quoted = step.group(1) != null ? step.group(1) : step.group(2);
            steps.add(quoted != null ? new Step(quoted, true) : new Step(step.group(3), false));
        }
        return steps;
    }

    /** The field that a path without wildcards names. Refuses the system fields that are not stored. */
    public static FieldPath field(String path) {
        List<Step> steps = steps(path);
        if (steps.isEmpty() || steps.stream().anyMatch(step -> step.is("*") || step.is("?") || step.is("[]"))) {
            throw invalid(path);
        }
        FieldPath field = stored(steps.stream().map(Step::name).toList());
        if (field == null) {
            throw invalid(path);
        }
        return field;
    }

    /** Where the value that the view shows under these names is kept, or null if the view makes it up. */
    public static @Nullable FieldPath stored(List<String> shown) {
        if (shown.equals(List.of(SystemFields.ID))) {
            return FieldPath.ID;
        }
        if (shown.equals(List.of(SystemFields.TIMESTAMP))) {
            return FieldPath.MODIFIED;
        }
        String first = RESERVED.stored(shown.get(0));
        if (first == null) {
            return null;
        }
        List<String> names = new ArrayList<>(shown);
        names.set(0, first);
        return FieldPath.of(names);
    }

    /** The names under which the view shows a stored field: the inverse of {@link #stored}. */
    public static List<String> shown(FieldPath field) {
        return switch (field.source()) {
            case ID -> List.of(SystemFields.ID);
            case MODIFIED -> List.of(SystemFields.TIMESTAMP);
            case BODY -> {
                List<String> names = new ArrayList<>(field.names());
                names.set(0, RESERVED.shown(names.get(0)));
                yield names;
            }
        };
    }

    public static String text(FieldPath field) {
        StringBuilder text = new StringBuilder();
        for (String name : shown(field)) {
            String quote = NEEDS_QUOTES.matchesNoneOf(name) && !name.isEmpty() ? "" : name.contains("\"") ? "'" : "\"";
            text.append('/').append(quote).append(name).append(quote);
        }
        return text.toString();
    }

    public static NoSqlException invalid(String path) {
        return NoSqlException.badRequest("The path '" + path + "' is not valid here.");
    }
}

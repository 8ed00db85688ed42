package io.pentacosm.gateway.transfer;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.BsonString;
import org.bson.BsonValue;

/** A type that a CSV header states, as in {@code zip:text}. Export states one wherever import would guess wrong. */
enum ColumnType {
    TEXT,
    DATE,
    /** Extended JSON in each cell. */
    JSON;

    /** What a spreadsheet would run as a formula, after any apostrophes that {@link #shield} itself adds. */
    private static final Pattern FORMULA = Pattern.compile("'*[-=+@\\t\\r\\n]");

    static Optional<ColumnType> statedBy(String heading) {
        return Stream.of(values())
                .filter(type -> heading.endsWith(type.suffix()))
                .findAny();
    }

    static boolean needsShield(String text) {
        return FORMULA.matcher(text).lookingAt();
    }

    String heading(String name) {
        return shield(name) + suffix();
    }

    String nameIn(String heading) {
        return unshield(heading.substring(0, heading.length() - suffix().length()));
    }

    String write(BsonValue value) {
        return switch (this) {
            case TEXT -> shield(value.asString().getValue());
            case DATE -> shield(JsonView.of(value).asString().getValue());
            case JSON -> JsonText.text(ExtendedJson.wrap(value));
        };
    }

    BsonValue read(String cell) {
        return switch (this) {
            case TEXT -> new BsonString(unshield(cell));
            case DATE -> Dates.parse(unshield(cell));
            case JSON -> ExtendedJson.unwrap(JsonText.parse(cell));
        };
    }

    private String suffix() {
        return ":" + name().toLowerCase(Locale.ROOT);
    }

    private static String shield(String text) {
        return needsShield(text) ? "'" + text : text;
    }

    private static String unshield(String text) {
        return text.startsWith("'") && needsShield(text) ? text.substring(1) : text;
    }
}

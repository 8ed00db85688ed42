package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.CharMatcher;
import io.pentacosm.core.value.TimedPattern;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.value.Values;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bson.BsonString;
import org.bson.BsonValue;

/** {@code LIKE} and {@code RegexMatch}, within the query's time limit. */
public final class Patterns {
    private static final int MAX_PATTERN_LENGTH = 16 * 1024;

    /** A pattern is usually the same for every item. An empty entry stands for one that is not valid. */
    private static final Cache<Source, Optional<TimedPattern>> COMPILED = Caffeine.newBuilder()
            .maximumWeight(1 << 18)
            .<Source, Optional<TimedPattern>>weigher(
                    (source, compiled) -> 64 + source.text().length())
            .build();

    private record Source(boolean like, String text, String options) {}

    private Patterns() {}

    /** {@code value LIKE pattern}. The escape is one character, or empty for none. */
    public static BsonValue like(BsonValue value, BsonValue pattern, String escape, FunctionContext context) {
        return value instanceof BsonString text && pattern instanceof BsonString like
                ? find(text.getValue(), new Source(true, like.getValue(), escape), context)
                : UNDEFINED;
    }

    /** The characters that every match of a {@code LIKE} pattern starts with. */
    public static String likePrefix(String pattern, String escape) {
        int special = CharMatcher.anyOf("%_[" + escape).indexIn(pattern);
        return special < 0 ? pattern : pattern.substring(0, special);
    }

    static BsonValue regexMatch(String text, String pattern, String modifiers, FunctionContext context) {
        return find(text, new Source(false, pattern, modifiers), context);
    }

    private static BsonValue find(String text, Source source, FunctionContext context) {
        if (source.text().length() > MAX_PATTERN_LENGTH) {
            throw NoSqlException.badRequest("A pattern may have at most " + MAX_PATTERN_LENGTH + " characters.");
        }
        try {
            return COMPILED.get(source, Patterns::compile)
                    .map(pattern ->
                            Values.of(pattern.matcher(text, context::checkTime).find()))
                    .orElse(UNDEFINED);
        } catch (StackOverflowError tooDeep) {
            throw NoSqlException.badRequest("The pattern backtracks too deeply on a string of this length.");
        }
    }

    private static Optional<TimedPattern> compile(Source source) {
        try {
            return Optional.of(
                    source.like()
                            ? new TimedPattern(translateLike(source.text(), source.options()), Pattern.DOTALL)
                            : new TimedPattern(source.text(), flags(source.options())));
        } catch (IllegalArgumentException invalid) {
            return Optional.empty();
        }
    }

    private static int flags(String modifiers) {
        int flags = 0;
        for (int at = 0; at < modifiers.length(); at++) {
            flags |= switch (modifiers.charAt(at)) {
                case 'i' -> Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
                case 'm' -> Pattern.MULTILINE;
                case 's' -> Pattern.DOTALL;
                case 'x' -> Pattern.COMMENTS;
                default -> throw new IllegalArgumentException("Unknown modifier in " + modifiers);
            };
        }
        return flags;
    }

    /** What lies between two {@code %} is best matched as early as it can be, so each such part is an atomic group. */
    private static String translateLike(String like, String escape) {
        StringBuilder regex = new StringBuilder("\\A(?>");
        int[] characters = like.codePoints().toArray();
        for (int at = 0; at < characters.length; at++) {
            int next = characters[at];
            if (escape.indexOf(next) >= 0 && at + 1 < characters.length) {
                regex.append(quote(characters[++at]));
            } else if (next == '%') {
                regex.append(")(?>.*?");
            } else if (next == '_') {
                regex.append('.');
            } else if (next == '[') {
                at = translateSet(characters, at, regex);
            } else {
                regex.append(quote(next));
            }
        }
        return regex.append("\\z)").toString();
    }

    /** Translates {@code [a-f]} or {@code [^abc]}, and returns where it ends. A bracket that is never closed is itself. */
    private static int translateSet(int[] characters, int open, StringBuilder regex) {
        int close = open + 1;
        while (close < characters.length && characters[close] != ']') {
            close++;
        }
        if (close == characters.length || close == open + 1) {
            regex.append(quote('['));
            return open;
        }
        boolean negated = characters[open + 1] == '^' && close > open + 2;
        int first = open + (negated ? 2 : 1);
        regex.append(negated ? "[^" : "[");
        for (int at = first; at < close; at++) {
            regex.append(characters[at] == '-' && at > first && at < close - 1 ? "-" : quote(characters[at]));
        }
        regex.append(']');
        return close;
    }

    private static String quote(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}

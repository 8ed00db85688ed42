package io.pentacosm.mongo.execution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.value.TimedPattern;
import io.pentacosm.mongo.error.MongoError;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression in MongoDB's dialect, PCRE, run by Java's engine under a time limit. */
public final class Regex {
    private static final int MAX_PATTERN_BYTES = 16 * 1024;
    private static final Pattern BOUNDS = Pattern.compile("\\{\\d+(,\\d*)?}");
    private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)([a-z]+):]");
    private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?(?:P?<(\\w+)>|'(\\w+)')");
    private static final Pattern NAMED_REFERENCE = Pattern.compile("\\(\\?P=(\\w+)\\)|\\\\k<(\\w+)>");
    private static final Pattern SCRIPT = Pattern.compile("\\\\([pP])\\{([A-Z][a-z]{2,})}");
    private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*\\)|\\(\\*(UTF8?|UCP)\\)");
    /** Java 17 takes any letter for a word character at a boundary, even where its {@code \w} does not. */
    private static final String BOUNDARY = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";

    private final TimedPattern pattern;

    private Regex(TimedPattern pattern) {
        this.pattern = pattern;
    }

    /** Compiles a pattern. Operators differ in the code with which they report a bad one. */
    public static Regex compile(String pattern, String options, int invalidPatternCode) {
        int flags = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;
        for (int i = 0; i < options.length(); i++) {
            flags |= switch (options.charAt(i)) {
                case 'i' -> Pattern.CASE_INSENSITIVE;
                case 'm' -> Pattern.MULTILINE;
                case 's' -> Pattern.DOTALL;
                case 'x' -> Pattern.COMMENTS;
                case 'u' -> 0;
                default -> throw MongoError.at(51108, "invalid flag in regex options: " + options.charAt(i));
            };
        }
        if (pattern.getBytes(UTF_8).length > MAX_PATTERN_BYTES) {
            throw MongoError.at(invalidPatternCode, "Regular expression is invalid: it is too large");
        }
        flags |= pattern.startsWith("(*UCP)") ? Pattern.UNICODE_CHARACTER_CLASS : 0;
        try {
            return new Regex(new TimedPattern(translate(pattern), flags));
        } catch (PatternSyntaxException invalid) {
            throw MongoError.at(invalidPatternCode, "Regular expression is invalid: " + invalid.getDescription());
        }
    }

    public boolean isFoundIn(String text, TimeLimit timeLimit) {
        return run(text, timeLimit, Matcher::find);
    }

    /** Lends a matcher over the text, which fails with an error rather than run for too long or too deep. */
    public <T extends @Nullable Object> T run(String text, TimeLimit timeLimit, Function<Matcher, T> use) {
        try {
            return use.apply(pattern.matcher(text, new Watch(timeLimit)));
        } catch (StackOverflowError tooDeep) {
            throw MongoError.at(51156, "Error occurred while executing the regular expression: it recurses too deeply");
        }
    }

    /** Respells what the two dialects write differently. */
    private static String translate(String source) {
        StringBuilder out = new StringBuilder();
        int at = 0;
        while (at < source.length()) {
            at = source.charAt(at) == '[' ? translateClass(source, at, out) : translateAtom(source, at, out);
        }
        return out.toString();
    }

    private static int translateAtom(String source, int at, StringBuilder out) {
        char first = source.charAt(at);
        Matcher found;
        if (first != '(' && first != '\\') {
            out.append(first == '{' && startOf(source, at, BOUNDS) == null ? "\\{" : String.valueOf(first));
            return at + 1;
        } else if (source.startsWith("\\b", at) || source.startsWith("\\B", at)) {
            out.append(source.charAt(at + 1) == 'b' ? BOUNDARY : "(?!" + BOUNDARY + ")");
            return at + 2;
        } else if ((found = startOf(source, at, NAMED_GROUP)) != null) {
            out.append("(?<").append(groupName(found)).append('>');
        } else if ((found = startOf(source, at, NAMED_REFERENCE)) != null) {
            out.append("\\k<").append(groupName(found)).append('>');
        } else if ((found = startOf(source, at, COMMENT)) == null) {
            return copyEscapeOrCharacter(source, at, out);
        }
        return found.end();
    }

    private static int translateClass(String source, int start, StringBuilder out) {
        int first = source.startsWith("[^", start) ? start + 2 : start + 1;
        out.append(source, start, first);
        int at = first;
        while (at < source.length() && (source.charAt(at) != ']' || at == first)) {
            Matcher posix = startOf(source, at, POSIX_CLASS);
            if (posix != null) {
                out.append(posixClass(posix.group(2), !posix.group(1).isEmpty()));
                at = posix.end();
            } else {
                // Inside a class PCRE takes these literally, where Java sees nesting, intersection or comments.
                out.append("[]& #".indexOf(source.charAt(at)) >= 0 ? "\\" : "");
                at = copyEscapeOrCharacter(source, at, out);
            }
        }
        out.append(at < source.length() ? "]" : "");
        return at + 1;
    }

    private static int copyEscapeOrCharacter(String source, int at, StringBuilder out) {
        int end = source.charAt(at) == '\\' ? at + 2 : at + 1;
        Matcher script = end == at + 2 ? startOf(source, at, SCRIPT) : null;
        if (script != null) {
            out.append('\\')
                    .append(script.group(1))
                    .append("{Is")
                    .append(script.group(2))
                    .append('}');
            return script.end();
        }
        if (source.startsWith("\\0", at) && (end == source.length() || !Character.isDigit(source.charAt(end)))) {
            out.append("\\x00");
            return end;
        }
        if (source.startsWith("\\Q", at)) {
            end = after(source, "\\E", at);
        } else if (source.startsWith("{", end) && end == at + 2 && "pPx".indexOf(source.charAt(at + 1)) >= 0) {
            end = after(source, "}", at);
        }
        out.append(source, at, Math.min(end, source.length()));
        return end;
    }

    private static int after(String source, String closer, int from) {
        int found = source.indexOf(closer, from);
        return found < 0 ? source.length() : found + closer.length();
    }

    private static String posixClass(String name, boolean negated) {
        return switch (name) {
            case "word" -> negated ? "\\W" : "\\w";
            case "ascii" -> negated ? "\\P{ASCII}" : "\\p{ASCII}";
            case "xdigit" -> negated ? "\\P{XDigit}" : "\\p{XDigit}";
            default -> (negated ? "\\P{" : "\\p{") + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
    }

    /** Java's group names take no underscore. */
    private static String groupName(Matcher found) {
        return "g"
                + HexFormat.of()
                        .formatHex(requireNonNullElse(found.group(1), found.group(2))
                                .getBytes(UTF_8));
    }

    private static @Nullable Matcher startOf(String source, int at, Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        return matcher.lookingAt() ? matcher : null;
    }

    /** Runs at every step of a match, and looks at the clock now and then. */
    private static final class Watch implements Runnable {
        private final TimeLimit timeLimit;
        private int steps;

        Watch(TimeLimit timeLimit) {
            this.timeLimit = timeLimit;
        }

        @Override
        public void run() {
            if ((++steps & 0xffff) == 0) {
                timeLimit.check();
            }
        }
    }
}

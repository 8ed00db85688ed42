package io.pentacosm.gremlin.wire;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a client's driver cannot do, by the name that it gives itself.
 *
 * @param needsReferences whether it expects GraphBinary elements without their properties, as all did before 3.7
 * @param knowsOnlyDate whether it lacks OffsetDateTime, as all but Java's did before 3.8
 * @param missesFailedCommit whether its {@code commit()} closes the session without looking at the reply
 */
record Driver(boolean needsReferences, boolean knowsOnlyDate, boolean missesFailedCommit) {
    private static final Pattern NAME = Pattern.compile("Gremlin[-.](\\w+)\\.3\\.(\\d)\\.");

    /** The oldest Python drivers name only their HTTP library. */
    private static final Pattern PYTHON_LIBRARY = Pattern.compile("(Python|Tornado)/");

    static Driver of(@Nullable String userAgent) {
        String text = String.valueOf(userAgent);
        Matcher name = NAME.matcher(text);
        if (!name.find()) {
            boolean oldPython = PYTHON_LIBRARY.matcher(text).lookingAt();
            return new Driver(oldPython, oldPython, oldPython);
        }
        String language = name.group(1);
        int minorVersion = Integer.parseInt(name.group(2));
        return new Driver(minorVersion < 7, minorVersion < 8 && !language.equals("Java"), language.equals("Python"));
    }
}

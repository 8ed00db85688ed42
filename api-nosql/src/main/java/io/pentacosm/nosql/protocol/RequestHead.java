package io.pentacosm.nosql.protocol;

import com.google.common.primitives.Ints;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All of a request but its body: enough to authenticate it before the body is read.
 *
 * @param headers gives a header's text, or null
 */
public record RequestHead(Operation operation, ResourcePath path, Function<Header, @Nullable String> headers) {

    /** The header's text, or null if it is absent or empty, which clients treat alike. */
    public @Nullable String header(Header header) {
        String text = headers.apply(header);
        return text == null || text.isEmpty() ? null : text;
    }

    public boolean flag(Header header) {
        return Boolean.parseBoolean(header(header));
    }

    public @Nullable Integer integer(Header header) {
        String text = header(header);
        if (text == null) {
            return null;
        }
        Integer value = Ints.tryParse(text);
        if (value == null) {
            throw invalid(header);
        }
        return value;
    }

    /** Whether the client wants writes answered without the item. */
    public boolean prefersMinimal() {
        String preference = header(Header.PREFER);
        return preference != null && preference.contains("return=minimal");
    }

    public boolean isFromPythonSdk() {
        String agent = header(Header.USER_AGENT);
        return agent != null && agent.contains("azsdk-python-cosmos");
    }

    public boolean namesTriggers() {
        return header(Header.PRE_TRIGGERS) != null || header(Header.POST_TRIGGERS) != null;
    }

    /** The refusal of a header whose value makes no sense. */
    public NoSqlException invalid(Header header) {
        return NoSqlException.badRequest(
                "The value '" + header(header) + "' of the header " + header.httpName() + " is invalid.");
    }
}

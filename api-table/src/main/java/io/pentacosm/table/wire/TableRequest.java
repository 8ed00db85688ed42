package io.pentacosm.table.wire;

import com.google.common.base.Ascii;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The head of a request, whether it came by itself or as a step of a batch.
 *
 * @param origin the scheme and authority by which the client reached us
 * @param rawPath the path as it was sent and signed, still percent-encoded
 */
public record TableRequest(
        String verb, String origin, String rawPath, Map<String, List<String>> parameters, MultiMap headers) {

    /** Reads a request whose target is a path or, as in a batch, an absolute URL. */
    public static TableRequest of(String verb, String origin, String target, MultiMap headers) {
        int query = target.indexOf('?');
        String rawPath = withoutOrigin(query < 0 ? target : target.substring(0, query));
        return new TableRequest(
                verb, origin, rawPath, query < 0 ? Map.of() : decode(target.substring(query + 1)), headers);
    }

    private static String withoutOrigin(String url) {
        int authority = url.startsWith("/") ? -1 : url.indexOf("://");
        if (authority < 0) {
            return url;
        }
        int path = url.indexOf('/', authority + "://".length());
        return path < 0 ? "/" : url.substring(path);
    }

    private static Map<String, List<String>> decode(String query) {
        try {
            return QueryStringDecoder.builder()
                    .hasPath(false)
                    .semicolonIsNormalChar(true)
                    .build(query)
                    .parameters();
        } catch (IllegalArgumentException malformed) {
            throw ErrorCode.INVALID_URI.because("The query string is not correctly percent-encoded.");
        }
    }

    public @Nullable String header(String name) {
        return headers.get(name);
    }

    public @Nullable String parameter(String name) {
        List<String> values = parameters.get(name);
        if (values == null) {
            return null;
        }
        if (values.size() > 1) {
            throw ErrorCode.INVALID_INPUT.because("The query parameter " + name + " is given more than once.");
        }
        return values.get(0);
    }

    /** The verb that the client means, which it may have wrapped in a POST. */
    public String intendedVerb() {
        String wrapped = header("X-HTTP-Method");
        if (wrapped == null || wrapped.equals(verb)) {
            return verb;
        }
        if (!verb.equals("POST")) {
            throw ErrorCode.X_METHOD_NOT_USING_POST.because("The X-HTTP-Method header needs the verb POST.");
        }
        if (!List.of("MERGE", "PATCH", "PUT", "DELETE").contains(wrapped)) {
            throw ErrorCode.X_METHOD_INCORRECT_VALUE.because("X-HTTP-Method must be MERGE, PATCH, PUT or DELETE.");
        }
        return wrapped;
    }

    /** Refuses a body that is declared to be Atom or other XML. */
    public void requireJsonBody() {
        String type = header("Content-Type");
        if (type != null && Ascii.toLowerCase(type).contains("xml")) {
            throw Metadata.atomNotSupported();
        }
    }
}

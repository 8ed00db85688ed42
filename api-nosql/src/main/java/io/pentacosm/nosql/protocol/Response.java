package io.pentacosm.nosql.protocol;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.EnumMap;
import java.util.Map;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A reply, which gathers headers on its way out to a transport. */
public final class Response {
    private static final byte[] NO_BODY = {};

    private final Status status;
    private final byte[] body;
    private final Map<Header, String> headers = new EnumMap<>(Header.class);

    public Response(Status status, byte[] body) {
        this.status = status;
        this.body = body;
    }

    public static Response json(Status status, BsonValue body) {
        return new Response(status, Json.bytes(body));
    }

    public static Response empty(Status status) {
        return new Response(status, NO_BODY);
    }

    /** Sets a header, unless the value is null. */
    @CanIgnoreReturnValue
    public Response with(Header header, @Nullable Object value) {
        if (value != null) {
            headers.put(header, value.toString());
        }
        return this;
    }

    public Status status() {
        return status;
    }

    public byte[] body() {
        return body;
    }

    public Map<Header, String> headers() {
        return headers;
    }
}

package io.pentacosm.nosql.route;

import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.RequestHead;
import org.jspecify.annotations.Nullable;

/** The etags that an operation depends on. {@code *} stands for any. */
public record Preconditions(
        @Nullable String ifMatch, @Nullable String ifNoneMatch) {
    public static Preconditions of(RequestHead head) {
        return new Preconditions(head.header(Header.IF_MATCH), head.header(Header.IF_NONE_MATCH));
    }

    public boolean isEmpty() {
        return ifMatch == null && ifNoneMatch == null;
    }

    /** Refuses to change a resource whose current etag is not wanted. */
    public void checkWrite(String etag) {
        if ((ifMatch != null && !matches(ifMatch, etag)) || clientHas(etag)) {
            throw NoSqlException.preconditionFailed();
        }
    }

    /** Whether a read should answer 304. */
    public boolean clientHas(String etag) {
        return ifNoneMatch != null && matches(ifNoneMatch, etag);
    }

    private static boolean matches(String condition, String etag) {
        return condition.equals("*") || condition.equals(etag);
    }
}

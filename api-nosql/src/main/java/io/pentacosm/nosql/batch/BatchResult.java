package io.pentacosm.nosql.batch;

import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import org.jspecify.annotations.Nullable;

/** The answer to one operation of a batch: what it would have been told alone, and its charge. */
record BatchResult(Response response, double charge) {
    /** For an operation that was not applied because another failed. */
    static BatchResult dependencyFailed() {
        return new BatchResult(Response.empty(Status.FAILED_DEPENDENCY), 0);
    }

    boolean failed() {
        return response.status().isFailure();
    }

    /** Empty after a failure, since clients would take the error's body for an item. */
    byte[] item() {
        return failed() ? new byte[0] : response.body();
    }

    @Nullable
    String etag() {
        return response.headers().get(Header.ETAG);
    }

    int substatus() {
        return number(Header.SUBSTATUS);
    }

    int retryAfterMillis() {
        return number(Header.RETRY_AFTER_MILLIS);
    }

    private int number(Header header) {
        return Integer.parseInt(response.headers().getOrDefault(header, "0"));
    }
}

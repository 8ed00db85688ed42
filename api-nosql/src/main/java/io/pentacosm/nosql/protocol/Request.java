package io.pentacosm.nosql.protocol;

import java.util.function.Supplier;

/** A whole request, from either transport. */
public record Request(RequestHead head, byte[] body, Supplier<Origin> origin) {
    /** The largest item, and the largest body of a request other than a batch. */
    public static final int MAX_ITEM_BYTES = 2 << 20;

    /** A batch holds 2 MB of items, and its own framing besides. */
    private static final int MAX_BATCH_BYTES = MAX_ITEM_BYTES + (100 << 10);

    public static int maxBodyBytes(RequestHead head) {
        return head.operation() == Operation.BATCH ? MAX_BATCH_BYTES : MAX_ITEM_BYTES;
    }

    public static NoSqlException tooLarge() {
        return new NoSqlException(Status.TOO_LARGE, "Request size is too large. The limit is 2 MB.");
    }
}

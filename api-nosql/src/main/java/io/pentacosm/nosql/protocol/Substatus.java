package io.pentacosm.nosql.protocol;

/** Values of {@code x-ms-substatus}, from which clients decide what to refresh and whether to retry. */
public final class Substatus {
    public static final int NONE = 0;

    /** With 400: the key in the header is not the key in the item. */
    public static final int PARTITION_KEY_MISMATCH = 1001;

    /** With 400: the client means a container that has since been dropped and made again. */
    public static final int CONTAINER_RID_MISMATCH = 1024;

    /** With 400: a script threw. */
    public static final int SCRIPT_FAILED = 400;

    /** With 403: a logical partition is full. */
    public static final int PARTITION_FULL = 1014;

    /** With 404: the session token is ahead of the store. */
    public static final int SESSION_NOT_AVAILABLE = 1002;

    /** With 404: the resource's parent is missing. */
    public static final int OWNER_NOT_FOUND = 1003;

    /** With 410: the client's cached rid for a name is stale. */
    public static final int NAME_CACHE_STALE = 1000;

    /** With 410: the partition key range has been split. */
    public static final int RANGE_GONE = 1002;

    /** With 413: a batch's reply has no room for this operation's item, so the client should send it again. */
    public static final int BATCH_REPLY_FULL = 3402;

    /** With 429: the provisioned throughput is used up. */
    public static final int THROUGHPUT_EXCEEDED = 3200;

    private Substatus() {}
}

package io.pentacosm.mongo.request;

/** What is true of a command, beyond needing a login and a thread that may block. */
public enum Trait {
    /** It may be sent before login. */
    ANONYMOUS,
    /** It never blocks, so it runs on the event loop. */
    INSTANT,
    /** It needs a key that may write, and takes a write concern. */
    WRITES,
    /** It takes a write concern, and checks the key itself if it comes to write. */
    MAY_WRITE,
    /** It takes any level of read concern. */
    READS,
    /** It runs only against the {@code admin} database. */
    ADMIN,
    /** It may be part of a transaction. */
    TRANSACTIONAL,
    /** It may be a retryable write. */
    RETRYABLE,
    /** It commits or aborts a transaction. */
    ENDS_TRANSACTION,
    /** It belongs to version 1 of the Stable API. */
    STABLE
}

package io.pentacosm.core.item;

/**
 * When one top-level field was written and when it expires. A stamp whose field is not in the body records a deletion.
 *
 * @param expiresMillis since 1970, or {@link Item#NEVER}; from then on core drops the field from every read
 * @param detail the writing adapter's own bytes, emptied when another API changes the field
 */
public record Stamp(long writeMicros, long expiresMillis, byte[] detail) {
    private static final byte[] NO_DETAIL = {};

    public Stamp(long writeMicros, long expiresMillis) {
        this(writeMicros, expiresMillis, NO_DETAIL);
    }
}

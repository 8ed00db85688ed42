package io.pentacosm.core.feed;

/** What a change did. The order of the constants is part of the stored format. */
public enum Operation {
    CREATE,
    REPLACE,
    /** A replace that the client made by changing some fields. */
    PATCH,
    DELETE,
    /** A delete by time to live. */
    EXPIRE;

    public boolean deletes() {
        return this == DELETE || this == EXPIRE;
    }
}

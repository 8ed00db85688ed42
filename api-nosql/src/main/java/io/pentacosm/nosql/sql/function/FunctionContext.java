package io.pentacosm.nosql.sql.function;

import java.time.Instant;

/** What a function may know of the query that calls it. */
public interface FunctionContext {
    /** When this page of the query began. */
    Instant startedAt();

    /** Called often by long loops. Throws when the query has run out of time. */
    void checkTime();

    /** Whether the container's positions are points of a plane, and not longitudes and latitudes. */
    boolean planar();
}

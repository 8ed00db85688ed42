package io.pentacosm.nosql.query;

import org.jspecify.annotations.Nullable;

/**
 * Which page of a query to give.
 *
 * @param maxItems zero or less for as many results as fit a page; null if the client did not say
 * @param continuation from the page before; null or empty for the first
 */
public record Paging(@Nullable Integer maxItems, @Nullable String continuation) {
    private static final int DEFAULT_SIZE = 100;

    /** The size that was asked for, or else the service's default. */
    public int size() {
        return maxItems == null ? DEFAULT_SIZE : maxItems;
    }
}

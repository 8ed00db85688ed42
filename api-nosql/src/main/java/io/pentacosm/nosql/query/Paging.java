package io.pentacosm.nosql.query;

import org.jspecify.annotations.Nullable;

/**
 * Which page of a query to give.
 *
 * @param maxItems zero or less for as many results as fit a page
 * @param continuation from the page before; null or empty for the first
 */
public record Paging(int maxItems, @Nullable String continuation) {}

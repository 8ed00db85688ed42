package io.pentacosm.core.jobs;

import org.jspecify.annotations.Nullable;

/**
 * How far a copy has come.
 *
 * @param total how many items the source has now
 * @param failure why the copy stopped for good, or null
 */
public record CopyProgress(
        int sourceId,
        long copied,
        long total,
        boolean done,
        @Nullable String failure) {}

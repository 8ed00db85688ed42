package io.pentacosm.core.feed;

import java.util.List;

/**
 * Changes in sequence order. A page is empty only if there is nothing more to read now.
 *
 * @param position the sequence number to go on after, which may lie past the last change
 * @param caughtUp whether the position was the shard's end
 */
public record FeedPage(List<Change> changes, long position, boolean caughtUp) {}

package io.pentacosm.gremlin.mapping;

import io.pentacosm.core.item.ItemKey;
import org.jspecify.annotations.Nullable;

/**
 * What an edge says about one of its vertices, which may no longer exist.
 *
 * @param key where the vertex is expected; null if the edge gives no valid key
 * @param anywhere whether the edge leaves the partition open, so that a vertex of that id in any other will do
 */
public record Endpoint(String id, String label, @Nullable ItemKey key, boolean anywhere) {}

/** The change feed: each shard's writes, in the order that they committed. */
@NullMarked
package io.pentacosm.core.feed;

import org.jspecify.annotations.NullMarked;

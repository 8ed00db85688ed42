/** The storage interface: an ordered key-value store in shards, and what its engines share. */
@NullMarked
package io.pentacosm.core.store;

import org.jspecify.annotations.NullMarked;

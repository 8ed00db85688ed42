/** The hashes that place and order partitions. */
@NullMarked
package io.pentacosm.core.placement;

import org.jspecify.annotations.NullMarked;

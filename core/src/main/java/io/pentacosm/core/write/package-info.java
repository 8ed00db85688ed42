/** Internal: the one write path. An item, its index entries, its unique keys and its change commit together. */
@NullMarked
package io.pentacosm.core.write;

import org.jspecify.annotations.NullMarked;

/** The embedded engine: RocksDB in a folder, or in memory. */
@NullMarked
package io.pentacosm.core.store.rocks;

import org.jspecify.annotations.NullMarked;

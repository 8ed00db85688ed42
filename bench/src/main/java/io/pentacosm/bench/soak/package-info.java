/** The soak: a long mixed load on many connections, and a stream of more items than the heap holds. */
@NullMarked
package io.pentacosm.bench.soak;

import org.jspecify.annotations.NullMarked;

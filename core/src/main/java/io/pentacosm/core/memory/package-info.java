/** What keeps all clients together within the heap, whatever each of them is allowed alone. */
@NullMarked
package io.pentacosm.core.memory;

import org.jspecify.annotations.NullMarked;

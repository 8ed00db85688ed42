/** Internal: where a container's data lies in the store, and its definition compiled for use. */
@NullMarked
package io.pentacosm.core.layout;

import org.jspecify.annotations.NullMarked;

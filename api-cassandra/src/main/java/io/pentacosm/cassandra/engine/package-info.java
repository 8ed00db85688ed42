/** From the text of a statement to its plan, with the caches that spare repeating the work. */
@NullMarked
package io.pentacosm.cassandra.engine;

import org.jspecify.annotations.NullMarked;

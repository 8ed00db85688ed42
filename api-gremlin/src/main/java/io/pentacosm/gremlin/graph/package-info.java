/** A container as a TinkerPop graph. */
@NullMarked
package io.pentacosm.gremlin.graph;

import org.jspecify.annotations.NullMarked;

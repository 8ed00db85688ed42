/** Traversal strategies that hand filters to core's planner and bound what a traversal holds. */
@NullMarked
package io.pentacosm.gremlin.strategy;

import org.jspecify.annotations.NullMarked;

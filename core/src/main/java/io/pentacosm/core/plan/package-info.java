/** Internal: the planner, and the reads that carry out its plans. */
@NullMarked
package io.pentacosm.core.plan;

import org.jspecify.annotations.NullMarked;

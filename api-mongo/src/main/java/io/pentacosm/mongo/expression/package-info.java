/** Aggregation expressions, which also serve {@code $expr}, computed projections and {@code let}. */
@NullMarked
package io.pentacosm.mongo.expression;

import org.jspecify.annotations.NullMarked;

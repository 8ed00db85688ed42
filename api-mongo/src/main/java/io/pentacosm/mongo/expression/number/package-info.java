/** The arithmetic of expressions and accumulators, across the four numeric types. */
@NullMarked
package io.pentacosm.mongo.expression.number;

import org.jspecify.annotations.NullMarked;

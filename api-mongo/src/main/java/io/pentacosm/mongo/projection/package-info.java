/** Projections, for {@code find} and for the stages that reshape documents. */
@NullMarked
package io.pentacosm.mongo.projection;

import org.jspecify.annotations.NullMarked;

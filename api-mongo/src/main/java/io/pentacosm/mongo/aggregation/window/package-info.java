/** The stage that computes over windows of sorted rows, and its functions. */
@NullMarked
package io.pentacosm.mongo.aggregation.window;

import org.jspecify.annotations.NullMarked;

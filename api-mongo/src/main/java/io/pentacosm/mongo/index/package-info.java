/** Indexes: their specifications, the terms that they hold, and how they are kept among core's. */
@NullMarked
package io.pentacosm.mongo.index;

import org.jspecify.annotations.NullMarked;

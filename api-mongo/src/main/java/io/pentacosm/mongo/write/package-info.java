/** Insert, update and delete statements, and the batches that they run in. */
@NullMarked
package io.pentacosm.mongo.write;

import org.jspecify.annotations.NullMarked;

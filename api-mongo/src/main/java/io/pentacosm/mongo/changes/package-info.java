/** Change streams, over core's change feed, so that they show the writes of every API. */
@NullMarked
package io.pentacosm.mongo.changes;

import org.jspecify.annotations.NullMarked;

/** The MongoDB API. {@link io.pentacosm.mongo.MongoApi} is the way in. */
@NullMarked
package io.pentacosm.mongo;

import org.jspecify.annotations.NullMarked;

/** Reading collections: from a filter and a sort to core's selection, and from its items to rows. */
@NullMarked
package io.pentacosm.mongo.read;

import org.jspecify.annotations.NullMarked;

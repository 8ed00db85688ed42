/** Handlers of items: point operations, queries, batches and the change feed. */
@NullMarked
package io.pentacosm.nosql.item;

import org.jspecify.annotations.NullMarked;

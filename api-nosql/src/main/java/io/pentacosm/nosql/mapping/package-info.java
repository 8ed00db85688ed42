/** How items, keys and paths look through the NoSQL API. */
@NullMarked
package io.pentacosm.nosql.mapping;

import org.jspecify.annotations.NullMarked;

/** Items as vertices and edges, and stored values as property values. */
@NullMarked
package io.pentacosm.gremlin.mapping;

import org.jspecify.annotations.NullMarked;

/** How the items of any container look as entities, and how a changed entity becomes an item. */
@NullMarked
package io.pentacosm.table.mapping;

import org.jspecify.annotations.NullMarked;

/** Entities and the eight types that their properties can have. */
@NullMarked
package io.pentacosm.table.edm;

import org.jspecify.annotations.NullMarked;

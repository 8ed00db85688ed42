/** Sort specifications, and sorting within a memory budget. */
@NullMarked
package io.pentacosm.mongo.sort;

import org.jspecify.annotations.NullMarked;

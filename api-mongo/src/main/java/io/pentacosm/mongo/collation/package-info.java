/** Collations: their specifications, and the comparison of strings by locale. */
@NullMarked
package io.pentacosm.mongo.collation;

import org.jspecify.annotations.NullMarked;

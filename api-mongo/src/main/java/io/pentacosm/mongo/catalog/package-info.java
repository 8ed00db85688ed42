/** Databases, collections and views, as they are kept in core's catalog. */
@NullMarked
package io.pentacosm.mongo.catalog;

import org.jspecify.annotations.NullMarked;

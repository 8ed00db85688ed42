/** How an item of any container looks as a document, and how a document becomes an item. */
@NullMarked
package io.pentacosm.mongo.mapping;

import org.jspecify.annotations.NullMarked;

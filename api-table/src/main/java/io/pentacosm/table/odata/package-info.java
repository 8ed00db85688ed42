/** The query language: the options of a query, and a filter's syntax tree, parser and meaning. */
@NullMarked
package io.pentacosm.table.odata;

import org.jspecify.annotations.NullMarked;

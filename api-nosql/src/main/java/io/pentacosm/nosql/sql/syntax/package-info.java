/** The syntax tree of a query, and the ways between it and text. */
@NullMarked
package io.pentacosm.nosql.sql.syntax;

import org.jspecify.annotations.NullMarked;

/** The built-in functions and aggregates, a class for each family. */
@NullMarked
package io.pentacosm.nosql.sql.function;

import org.jspecify.annotations.NullMarked;

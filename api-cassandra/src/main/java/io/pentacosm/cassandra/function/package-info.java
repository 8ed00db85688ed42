/** The built-in functions, operators, casts and aggregates, a class for each family. */
@NullMarked
package io.pentacosm.cassandra.function;

import org.jspecify.annotations.NullMarked;

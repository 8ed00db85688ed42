/** CQL text to a syntax tree. Names in the tree are as CQL means them: unquoted ones in lower case. */
@NullMarked
package io.pentacosm.cassandra.syntax;

import org.jspecify.annotations.NullMarked;

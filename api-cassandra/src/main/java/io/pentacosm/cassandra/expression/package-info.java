/** Terms with their names resolved and their types checked, ready to evaluate. */
@NullMarked
package io.pentacosm.cassandra.expression;

import org.jspecify.annotations.NullMarked;

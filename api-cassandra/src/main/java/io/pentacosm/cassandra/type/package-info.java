/** CQL's types and their values: validation, order, text and JSON. */
@NullMarked
package io.pentacosm.cassandra.type;

import org.jspecify.annotations.NullMarked;

/** The Cassandra API: the native protocol, version 4, and CQL over core's containers. */
@NullMarked
package io.pentacosm.cassandra;

import org.jspecify.annotations.NullMarked;

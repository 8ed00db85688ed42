/** SELECT: checks it, pulls rows from a source, and groups, limits and pages them. */
@NullMarked
package io.pentacosm.cassandra.select;

import org.jspecify.annotations.NullMarked;

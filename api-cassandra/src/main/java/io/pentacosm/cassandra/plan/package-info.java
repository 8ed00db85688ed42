/** What every compiled statement is given, and what it gives back. */
@NullMarked
package io.pentacosm.cassandra.plan;

import org.jspecify.annotations.NullMarked;

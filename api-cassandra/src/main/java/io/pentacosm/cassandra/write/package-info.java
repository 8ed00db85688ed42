/** INSERT, UPDATE, DELETE and batches, with their conditions. */
@NullMarked
package io.pentacosm.cassandra.write;

import org.jspecify.annotations.NullMarked;

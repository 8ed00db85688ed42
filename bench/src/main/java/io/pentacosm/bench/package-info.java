/** Benchmarks against peers and at scale. They run on Linux, from the root of a checkout, through {@code bench/run}. */
@NullMarked
package io.pentacosm.bench;

import org.jspecify.annotations.NullMarked;

/** Request units: what operations cost, and the budgets that they draw on. */
@NullMarked
package io.pentacosm.core.throughput;

import org.jspecify.annotations.NullMarked;

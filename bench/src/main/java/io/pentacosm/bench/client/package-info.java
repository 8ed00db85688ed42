/** The same workloads through each API's official Java client. */
@NullMarked
package io.pentacosm.bench.client;

import org.jspecify.annotations.NullMarked;

/** Runs requests: workers, transactions, sessions, batches and deadlines. */
@NullMarked
package io.pentacosm.gremlin.run;

import org.jspecify.annotations.NullMarked;

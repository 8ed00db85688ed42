/** The statuses that a request can end with, and the one place where failures become statuses. */
@NullMarked
package io.pentacosm.gremlin.error;

import org.jspecify.annotations.NullMarked;

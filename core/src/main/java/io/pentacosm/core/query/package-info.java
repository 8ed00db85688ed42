/** What an adapter asks of the planner, and what it gets back. */
@NullMarked
package io.pentacosm.core.query;

import org.jspecify.annotations.NullMarked;

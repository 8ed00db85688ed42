/** Background work. Each step is a guarded commit that records its own progress, so it survives a restart and is safe to run twice. */
@NullMarked
package io.pentacosm.core.jobs;

import org.jspecify.annotations.NullMarked;

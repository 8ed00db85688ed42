/** The one exception that core throws at adapters. */
@NullMarked
package io.pentacosm.core.error;

import org.jspecify.annotations.NullMarked;

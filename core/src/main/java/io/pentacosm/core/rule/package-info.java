/** Rules written in an adapter's language, which core enforces on every API's writes. */
@NullMarked
package io.pentacosm.core.rule;

import org.jspecify.annotations.NullMarked;

/** Items: an identity and bookkeeping around a body of BSON. */
@NullMarked
package io.pentacosm.core.item;

import org.jspecify.annotations.NullMarked;

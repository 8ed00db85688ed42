/** What the gateway hands to every adapter besides the account: the keys and the request log. */
@NullMarked
package io.pentacosm.core.host;

import org.jspecify.annotations.NullMarked;

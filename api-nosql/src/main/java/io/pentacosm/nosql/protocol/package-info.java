/** Requests, replies and resource addresses, in a form that both transports share. */
@NullMarked
package io.pentacosm.nosql.protocol;

import org.jspecify.annotations.NullMarked;

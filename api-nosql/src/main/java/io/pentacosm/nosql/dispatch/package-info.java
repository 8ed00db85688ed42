/** The way from a transport to a handler and back, which is the same for REST and Direct mode. */
@NullMarked
package io.pentacosm.nosql.dispatch;

import org.jspecify.annotations.NullMarked;

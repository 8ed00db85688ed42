/** The wire protocol: frames, the two kinds of request, and the flow of one connection. */
@NullMarked
package io.pentacosm.mongo.wire;

import org.jspecify.annotations.NullMarked;

/** The WebSocket connection, its login, and the formats of its messages. */
@NullMarked
package io.pentacosm.gremlin.wire;

import org.jspecify.annotations.NullMarked;
